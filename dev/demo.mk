# `make demo`: the ROM of each example.

EXAMPLES := $(patsubst %/Makefile,%,$(wildcard examples/*/Makefile))

.PHONY: demo $(EXAMPLES)

$(EXAMPLES): all
	@OPENSNES_ASSETS_TOOL='$(abspath $(TOOL))' $(MAKE) --no-print-directory -C $@

demo: $(EXAMPLES)
	@echo 'Open these in a SNES emulator:'
	@printf '  %s\n' $(foreach example,$(EXAMPLES),$(example)/$(notdir $(example)).sfc)
