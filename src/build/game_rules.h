/* What a game links and converts by itself, without us. */
#ifndef BUILD_GAME_RULES_H
#define BUILD_GAME_RULES_H

#include "base/table.h"
#include "base/text.h"

/* Set for the Make that game_converts asks, which must then see none of our rules. */
#define GAME_RULES_ONLY "OPENSNES_ASSETS_GAME_RULES_ONLY"

/* The files that the assembly sources link in. Passes over an unreadable source. */
Texts game_links(Arena *arena, const Texts *sources);

/* Those of the pictures whose results the game links, and makes with a rule of its own. `make` is
 * the shell command that reads its Makefile, and is run only if it links such a result. */
Table game_converts(Arena *arena, const Texts *pictures, const Texts *sources, const char *make);

#endif
