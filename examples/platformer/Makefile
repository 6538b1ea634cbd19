TARGET      := platformer.sfc
ROM_NAME    := EMBER
LIB_MODULES := console dma sprite input
USE_FASTROM := 1
ASSET_OUT   := build
include ../../opensnes.mk
