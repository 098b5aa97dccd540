from sources.comparison import Comparison
from sources.quotes import find_quote
from tests.editions import text_of


def check(old, new, quote, page=None):
    """Cites a quote in one edition and checks it against the next. Editions may be markup.

    Returns the result, and the words of the passage that it points to.
    """
    old, new = (text_of(text) if isinstance(text, str) else text for text in (old, new))
    result = Comparison(old, new).check(find_quote(old, quote, page).place)
    return result, result.span and new.passage(result.span)


def outcome(old, new, quote, page=None):
    return check(old, new, quote, page)[0].outcome
