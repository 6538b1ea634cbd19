# `make` builds main.s with ca65, or main.c if OPENSNES or PVSNESLIB_HOME names an SDK.
# `make help` lists the rest.
TARGET      := game.sfc
ROM_NAME    := MY GAME
ASSET_OUT   := build
LIB_MODULES := console dma input
