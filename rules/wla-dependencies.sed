# Turns each "OBJECT: FILE" that `wla-65816 -M` prints, unescaped, into two rules: the
# dependency, and an empty rule that lets the file be removed.
/\.wrap\.asm$/d
/^[^:]*\.o: /!d
s///
/[%;=|]/d
s/\$/$$/g
s/[][ #:*?]/\\&/g
h
s/^/<target>: /p
g
s/$/:/p
