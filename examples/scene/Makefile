TARGET      := scene.sfc
ROM_NAME    := SCENE
LIB_MODULES := console dma background sprite input
include ../../opensnes.mk
