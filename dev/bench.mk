# `make bench` and `make figures`: see docs/performance.md. BENCH picks groups of rows; CORPUS brings
# in photographs.

BENCH_PROGRAMS := $(addprefix $(BUILD)/bench/,draw error measure read-png retouch)
IMAGEQUANT     := $(BUILD)/bench/imagequant

.PHONY: bench bench-programs figures

$(BENCH_PROGRAMS) $(IMAGEQUANT): $(BUILD)/bench/%: $(BUILD)/obj/bench/%.o $(BUILD)/obj/bench/image.o
	@mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LINK_LIBRARIES) $(MORE_LINK_FLAGS)

$(IMAGEQUANT): MORE_LINK_FLAGS := -limagequant
$(BUILD)/bench/read-png: MORE_LINK_FLAGS = $(STATIC_FLAG)

# The tests draw pictures too, and check the benchmark's own arithmetic.
test-programs: $(BENCH_PROGRAMS)

bench-programs: all $(BENCH_PROGRAMS) $(addprefix $(BUILD)/tests/tools/,decode emulate hear paint same-pixels synth)
	@! $(PKG_CONFIG) --exists imagequant || $(MAKE) -s $(IMAGEQUANT)

bench: bench-programs
	@$(RUN_ENVIRONMENT) bench/run $(BENCH)

figures: bench-programs
	@$(RUN_ENVIRONMENT) bench/publish docs/performance.md bench/figures bench/figures.txt bench/run
