# Turns what `ca65 --create-dep` writes into rules for the object's final name.
# Line 1 is "OBJECT.PID.o:<tab>FILES"; line 3 is "FILES:", which lets a file be removed.
1s/\.[0-9]*\.o:	/	/
s/:$//
s/\$/$$/g
s/[#:]/\\&/g
1s/	/: /
3s/$/:/
