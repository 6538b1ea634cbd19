# Turns what `cc -MM -MT headers` or `wla-65816 -M` prints into the names alone, each after a space
# and with a backslash before a space of its own, as `receipts keep` reads them.

/^headers:/{
    :more
    /\\$/{
        N
        s/ *\\\n */ /
        b more
    }
    s/^headers://
    s/\\#/#/g
    s/\$\$/$/g
    p
    d
}

# WLA-DX prints one "OBJECT: FILE" a line, unescaped. A wrapper is made by the step itself.
/\.wrap\.asm$/d
/^[^:]*\.o: /!d
s///
s/ /\\ /g
s/^/ /p
