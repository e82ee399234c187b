"""Changes notes for an editor who never sees a table, and says what any change does.

meaning      one meaning of a call as a form holds it, read from a row and written as one
written      finds the written rows behind a position
text         changes the lines of a note
writing_out  rows for one position alone, in place of general or linked ones
scopes       the seats and vulnerabilities that a new meaning can be for
spots        the places where a new row could go
order        which hands calls share, and where a call must be tried to get its own
proof        checks that a changed system says what was asked, and what else has changed
edit         puts these together
effects      the hands that call differently in two systems
promises     proposes the promise that each row's words state, and adds those that are chosen
upsets       what else in a system such a promise or tag would change
joining      fits imported notes to a system that has notes already
rivals       the imported rows that would change what that system says
"""
