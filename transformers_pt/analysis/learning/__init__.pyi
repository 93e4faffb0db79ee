from .codes import LearntCode as LearntCode
from .codes import signs_of as signs_of
from .features import Features as Features
from .features import features_of as features_of
from .sides import LearntSides as LearntSides
from .teaching import most_telling as most_telling
