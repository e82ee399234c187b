"""Reads the promise that a meaning states. It may be looser than the words, but never tighter.

`promise.braces_for` takes a `spoken.Spoken` through these stages:

1. `tokens` cuts the text into numbers, marks, and the words of the `vocabulary`.
2. `terms` joins each of the `figures` to its unit, making a `term` of `points`, `suits` or
   `shapes`. `lengths` says what a suit's length promises.
3. `unnamed` finds the unit or the suit that a figure leaves unsaid.
4. `meaning` reads the `clauses` together:
   - `alternatives` decides how far an "or" reaches;
   - `exceptions` finds the clauses that only vary a figure;
   - `statements` takes the facts from each clause whose words are all harmless;
   - `doubts` widens or drops whatever the other words may take back;
   - `one_hand` drops everything if the clauses may list several hands.
5. `facts` writes what is left as braces.

Apart from those, `naturalness` says whether a bid shows its suit. The rest only guess: `phrases` at
a shape, `well_known` at the hand for a name, and `hands_listed` at where each alternative ends.

To have a new word read, add it to the vocabulary. That also stops it from raising a doubt, so try
it after "may be" as well as beside a figure.
"""

from conventions.words.promise import braces_for
from conventions.words.spoken import Spoken

__all__ = ["Spoken", "braces_for"]
