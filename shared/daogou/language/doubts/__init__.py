"""Whether her words leave doubt that she asks for a write. If so she is asked, and none is offered.

There is no end to the ways of musing on a request or taking it back, so a write needs positive evidence.
The classifier of errands must hear nothing else. Where it is clear and she asks outright, only a denial or a
hedge holds the write back. Otherwise every word left, once the goods and the verbs are read, must be a plain
one or one that such requests are known to hold.
"""
