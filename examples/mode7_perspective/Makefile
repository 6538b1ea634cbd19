TARGET      := mode7_perspective.sfc
ROM_NAME    := MODE 7 PERSPECTIVE
LIB_MODULES := console dma background sprite input mode7
include ../../opensnes.mk
