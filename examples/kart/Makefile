TARGET      := kart.sfc
ROM_NAME    := KART
LIB_MODULES := console dma sprite input
ASSET_OUT   := build
include ../../opensnes.mk
