TARGET      := kart.sfc
ROM_NAME    := KART
LIB_MODULES := console dma sprite input
include ../../opensnes.mk
