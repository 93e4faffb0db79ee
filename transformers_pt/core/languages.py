"""The languages of a discussion, and whether the models that read it know them."""

from typing import NamedTuple


class Language(NamedTuple):
    #: The main one, as an ISO 639 code.
    code: str = "en"
    #: For a reader, such as "German (detected)".
    description: str = "English"
    #: False if the models cannot read a real share of the comments. Then nothing is called absent.
    is_known: bool = True
    #: Whether the multilingual models read it. They may, though the main language is English.
    is_multilingual: bool = False
