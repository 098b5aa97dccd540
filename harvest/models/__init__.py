from harvest.models.candidates import Candidate, Origin, State
from harvest.models.decisions import Action, Decision, Part
from harvest.models.quarry import Correction, PhraseList, Pull, QuarryDocument, QuarryNode, Rule

__all__ = [
    "Action",
    "Candidate",
    "Correction",
    "Decision",
    "Origin",
    "Part",
    "PhraseList",
    "Pull",
    "QuarryDocument",
    "QuarryNode",
    "Rule",
    "State",
]
