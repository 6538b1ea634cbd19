# `make fuzz`: runs each libFuzzer target of tests/fuzz (or those in FUZZERS) for FUZZ_SECONDS.
# Needs Clang. Inputs that found new paths, and any that crashed, stay in $(BUILD)/fuzz.

FUZZERS      ?= $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_SECONDS ?= 600

.PHONY: fuzz

$(BUILD)/fuzz/%: tests/fuzz/%.c $(filter $(addprefix src/,base/% snes/% settings/% formats/%),$(SOURCES)) \
                 tests/support/every_key.h
	@mkdir -p $@.inputs
	clang $(LANGUAGE) $(WARNINGS) -Itests -O1 -g $(SANITIZERS) -fsanitize=fuzzer -o $@ \
	    $(filter-out %_kernel.c src/formats/sound_reader/%,$(filter %.c,$^)) $(LINK_LIBRARIES)

fuzz: $(addprefix $(BUILD)/fuzz/,$(FUZZERS))
	for name in $(FUZZERS); do \
	    $(BUILD)/fuzz/$$name -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -print_final_stats=1 \
	        -dict=tests/fuzz/$$name.dict -artifact_prefix=$(BUILD)/fuzz/$$name- \
	        $(BUILD)/fuzz/$$name.inputs || exit; \
	done
