! The body of a loop.
a(i) = -i
