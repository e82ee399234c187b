"""A relay with natural first responses, low shortness first and AKQ points, in two versions.

It was written from docs/relays.md alone, as a new user would.
"""

NOTE = """```bids
1C! = Strong, 16+ {hcp 16+}
  1D! = Negative {hcp 0-7}
    1H! = Extras, asks @relay {hcp 19+}
      1S! = Second negative {hcp 0-4}
      #USE relay ask=kerr first=1N base=2
    1N = Balanced minimum {hcp 16-18, balanced}
  #USE relay ask=kerr first=1H
```

```relay
#RELAY kerr Kerr's symmetric relay
#SETTING base=5

#QUESTION start What kind of hand?
Hearts {H 4+, not flat, not three_suited} -> hearts
Spades {S 4+, not flat, not three_suited} -> spades
Flat {flat} -> flats
Clubs {one_suited, C 5+} -> one X=C
Diamonds {one_suited, D 5+} -> one X=D
Three-suited {three_suited} -> three
Both minors {any} -> two X=D Y=C

#QUESTION hearts A second suit?
Spades too {S 4+} -> two X=S Y=H
Clubs too {C 4+} -> two X=H Y=C
Diamonds too {D 4+} -> two X=H Y=D
Hearts only {any} -> one X=H

#QUESTION spades A second suit?
Clubs too {C 4+} -> two X=S Y=C
Diamonds too {D 4+} -> two X=S Y=D
Spades only {any} -> one X=S

#QUESTION two Which suit is longer?
Reverser = Four X and longer Y {X 4} -> short X=Y Y=X
Long-legged = At least 5-5 {Y 5+} -> legs
Higher suit longer = Longer X and four Y {any} -> short

#QUESTION short Which suit is short?
Low shortness = Short in LO {LO < HI} -> pattern
Equal shortness = Equal in HI and LO {LO = HI} -> equal
High shortness = Short in HI {any} -> pattern

#QUESTION pattern Which exact shape?
5431, 6421, 6430, 7420

#QUESTION equal Which exact shape?
5422, 7411

#QUESTION legs Which suit is short?
Low shortness = Short in LO {LO < HI} -> legs_pattern Z=LO
Equal shortness = Two singletons {LO = HI} -> legs_equal
High shortness = Short in HI {any} -> legs_pattern Z=HI

#QUESTION legs_pattern Which exact shape?
#ORDER X Y others Z
5521, 5530, 6520, 5620

#QUESTION legs_equal Which exact shape?
#ORDER X Y others
6511, 5611

#QUESTION one Which suit is short?
Low shortness = Short in LO {LO < MID, LO < HI} -> one_pattern Z=LO
Middle shortness = Short in MID {MID < LO, MID < HI} -> one_pattern Z=MID
No shortness {shape 6322 or shape 7222} -> even
High shortness = Short in HI {any} -> one_pattern Z=HI

#QUESTION one_pattern Which exact shape?
#ORDER X others Z
5332, 6331, 7231, 7321, 7330

#QUESTION even Which exact shape?
#ORDER X others
6322, 6232, 6223, 7222

#QUESTION flats Which flat hand?
4333 -> square
Same colour {(S 4, C 4) or (H 4, D 4)} -> colour
Same rank {(S 4, H 4) or (D 4, C 4)} -> rank
Odd suits {any} -> odd

#QUESTION square Which four-card suit?
4=3=3=3, 3=4=3=3, 3=3=4=3, 3=3=3=4

#QUESTION colour Which exact shape?
4=2=3=4, 4=3=2=4, 2=4=4=3, 3=4=4=2

#QUESTION rank Which exact shape?
4=4=3=2, 4=4=2=3, 3=2=4=4, 2=3=4=4

#QUESTION odd Which exact shape?
4=3=4=2, 4=2=4=3, 3=4=2=4, 2=4=3=4

#QUESTION three Which suit is short?
Short clubs {C 0-1} -> three_pattern Z=C
Short diamonds {D 0-1} -> three_pattern Z=D
Short hearts {H 0-1} -> three_pattern Z=H
Short spades {any} -> three_pattern Z=S

#QUESTION three_pattern Which exact shape?
#ORDER others Z
4441, 5440, 4540, 4450
```

```relay
#COUNT akq singleton_king=1 singleton_queen=0

#STRENGTH points How many AKQ points?
base and so on

#ZOOM limit=3N

#SCAN
AKQ pass=1-2
AKQ pass=2+
J

#ASKS never=3N last=5N

#STOPS
3N = to play
next 4 steps = key cards
pass games slams = to play
```"""
