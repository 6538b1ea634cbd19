# `make bench`: see docs/performance.md. BENCH picks groups of rows; CORPUS brings in photographs.

BENCH_PROGRAMS := $(addprefix $(BUILD)/bench/,draw error measure)
IMAGEQUANT     := $(BUILD)/bench/imagequant

.PHONY: bench

$(BENCH_PROGRAMS) $(IMAGEQUANT): $(BUILD)/bench/%: $(BUILD)/obj/bench/%.o $(BUILD)/obj/bench/image.o
	@mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LINK_LIBRARIES) $(PEER_LIBRARY)

$(IMAGEQUANT): PEER_LIBRARY := -limagequant

# The tests draw pictures too, and check the benchmark's own arithmetic.
test-programs: $(BENCH_PROGRAMS)

bench: test-programs
	@! $(PKG_CONFIG) --exists imagequant || $(MAKE) -s $(IMAGEQUANT)
	@BUILD='$(abspath $(BUILD))' CORPUS='$(abspath $(CORPUS))' bench/run $(BENCH)
