"""What a survey's wording says about sides. The wordings are model-written, in the manner of real forms."""

import pytest

from transformers_pt.text.asking.answers import leaning
from transformers_pt.text.asking.one_sided import invited


def cases(**by_result):
    return [
        (text.strip(), name)
        for name, own in by_result.items()
        for text in own.replace("\n", "|").split("|")
        if text.strip()
    ]


ANSWERS = cases(
    pro="""Yes | YES | y | TRUE | Yes, with changes | Yes - definitely | Strongly agree | Tend to agree
    5 - Strongly agree | Agree (4) | a) Support | I support the proposal | Supports | In favour
    Strongly in favor | For | Very supportive | Support with modifications
    Customer made comments in support of the Planning Application | strongly_agree | Ja
    Stimme voll und ganz zu | Eher dafür | Tout à fait d'accord | Plutôt favorable | Sí
    Totalmente de acuerdo | A favor | Molto d'accordo | Helemaal mee eens | Concordo totalmente
    非常同意 | 支持 | Probably""",
    con="""No | n | FALSE | No, not as it stands | Definitely not | Strongly Disagree
    1 = Strongly disagree | Object | I object to the proposals | Oppose | Somewhat opposed | Against
    Do not support | I don't support it | Not in favour | Not at all supportive
    Customer objects to the Planning Application | Don’t agree | Nein | Stimme eher nicht zu
    Stimme überhaupt nicht zu | Dagegen | Pas du tout d'accord | Plutôt pas d’accord | Contre
    En desacuerdo | En contra | Per niente d'accordo | Mee oneens | Não | Discordo | 不同意 | 强烈反对""",
    neither="""Don't know | Dont know | Not sure | Unsure | No opinion | No strong view
    Neither agree nor disagree | Neutral | 3 - Neither support nor oppose | Maybe | Prefer not to say
    Don't know / no opinion | Other (please specify) | Partly | Weiß nicht | Teils/teils
    Ni d'accord ni pas d'accord | Sans avis | No sé | Geen mening | 不知道""",
    unknown="""Option A | Keep the scheme | Remove the scheme | 5 | Very satisfied | Good | Likely
    No change | No objection | Support option 2 | No, I support it | For work | Not often | Resident
    No car""",
)


@pytest.mark.parametrize(("answer", "expected"), ANSWERS)
def test_what_an_option_says(answer, expected):
    found = leaning(answer)
    assert ("unknown" if found is None else ["neither", "pro", "con"][found.sign]) == expected


QUESTIONS = cases(
    pro="""What is the biggest benefit? | Q4. What do you think are the main advantages of the scheme?
    Benefits | biggest_benefit | What do you like about the proposal? | What do you like most?
    Why do you support it? | What, if anything, do you like about the design?
    Thinking about your street, what has been the best thing about it?
    Please describe any positive impacts. | What benefits, if any, do you see? | Reasons for support
    What went well? | If you support the proposal, please tell us why | Do you see any benefits?
    How would the scheme benefit you? | What was good about your visit?
    Which parts of the plan do you like? | What is the biggest benefit, and why?
    What is the biggest benefit? Please be specific.
    What is the biggest benefit? - Open-Ended Response | Was ist der größte Vorteil?
    Was gefällt Ihnen an dem Entwurf? | Quel est le principal avantage ? | ¿Cuál es la mayor ventaja?
    Qual è il principale vantaggio? | Wat is het grootste voordeel? | 最大的好处是什么？""",
    con="""What is the biggest problem? | What are your main concerns?
    Do you have any concerns about the proposal? | Main concern | What worries you most?
    What don't you like? | What do you like least? | What do you dislike about it?
    Why do you oppose the plan? | Why don't you support it? | Why are you against it?
    Grounds of objection | If you disagree, please explain why
    Please tell us about any problems you have experienced | What are the downsides?
    Are there any risks? If so, what are they? | What is wrong with the plan?
    What concerns, if any, do you have? | Do you agree? - If you do not agree, say why
    What problems or concerns do you have? | What didn't work?
    What are your concerns for the area and its shops?
    In your view, what are the drawbacks for local businesses? | Welche Nachteile sehen Sie?
    Was gefällt Ihnen nicht? | Quelles sont vos inquiétudes ? | ¿Qué le preocupa?
    ¿Cuál es el principal problema? | Wat zijn de nadelen? | Quais são as desvantagens? | 您最担心什么？""",
    neither="""What could be improved? | How could we improve the scheme? | What would you change?
    If not, why not? | What problems would the scheme solve?
    What are the problems with the current layout? | Was könnte verbessert werden?""",
    both="""Sind Sie für Tempo 30? | Êtes-vous favorable à ce que la rue soit fermée ?
    ¿Está a favor del plan? | 您是否支持该方案？ | Sind Sie gegen den Ausbau?
    What are your hopes and fears? | What benefits (or problems) do you see?
    Where do you stand on the issue? | What was good and what could we do better?
    What benefits or problems do you see? | What are the pros and cons?
    What do you like or dislike? | Advantages/disadvantages
    What are the advantages and disadvantages of the plan? | Why do you support or oppose it?
    What do you like, and what do you not like? | What do you like most and least?
    Any comments or concerns? | Do you have any concerns or comments?
    What are the benefits? What are the risks? | Why or why not? | Why?
    Please describe any positive or negative impacts | What went well and what went badly? | Your view
    Comments | What do you think of the proposal? | What would you like to see?
    What do you think about housing benefit? | Is parking a problem?
    Do the benefits outweigh the costs? | Are the risks too high? | Benefits should be cut
    The problem with cars is their size | Problem gambling | Benefit cap
    Do you support it? What are your concerns? | Do you agree? If not, why not?
    Tell us why you agree or disagree | Will the scheme improve safety?
    What are the benefits, drawbacks or risks? | How would the proposal affect you?
    Close the high street to cars | Welche Vor- und Nachteile sehen Sie?
    Quels sont les avantages et les inconvénients ? | 有什么优点和缺点？
    ¿Qué ventajas o desventajas ve? | Wat zijn de voordelen en nadelen? | Commentez, s'il vous plaît""",
)


@pytest.mark.parametrize(("question", "expected"), QUESTIONS)
@pytest.mark.parametrize("proposal", ["", "Close the high street to cars"])
def test_the_side_that_a_question_invites(question, proposal, expected):
    assert invited(question, proposal) == {"neither": "", "both": None}.get(expected, expected)


@pytest.mark.parametrize(
    ("question", "proposal", "expected"),
    [
        ("What is the biggest benefit of the scheme?", "Keep the scheme", "pro"),
        ("What is the biggest benefit of the scheme?", "Remove the scheme", "con"),
        ("What is the biggest benefit?", "Remove the scheme", ""),
        ("What is the biggest benefit?", "Remove the parking bays", "pro"),
        ("What are the benefits of the proposal?", "Remove the parking bays", "pro"),
        ("What problems would removing the scheme cause?", "Keep the scheme", "pro"),
        ("What are your concerns about removing the scheme?", "Keep the scheme", "pro"),
        ("What are your concerns about removing the scheme?", "Remove the scheme", "con"),
        ("What do you like about the library?", "Close the library", "con"),
        ("What do you like about the high street?", "Close the high street to cars", ""),
        ("What are the benefits of closing the street?", "Close the high street to cars", "pro"),
        ("What are the benefits of the bus gate?", "Should the Mill Road bus gate be scrapped?", "con"),
    ],
)
def test_a_side_is_toward_the_proposal(question, proposal, expected):
    assert invited(question, proposal) == expected
