from measurements.loaders import napire, nhs_fft


def test_no_answer_of_the_tested_trust_is_in_both_parts(data_dir):
    tested, others = nhs_fft.test(), nhs_fft.development(nhs_fft.NHFT)
    assert len({comment.text for comment in tested.discussion.comments}) == 1500
    assert not {x.text for x in tested.discussion.comments} & {x.text for x in others.discussion.comments}
    assert "Timeliness of care" in tested.themes
    assert "Not assigned" not in tested.themes


def test_an_answer_on_several_rows_has_the_codes_of_all(data_dir):
    codes = napire.development().codes
    assert codes["v_281-48"] == {"Communication flaws between the project and the customer", "Lack of trust"}
    assert napire.test().codes["v_285-160"] == frozenset()
