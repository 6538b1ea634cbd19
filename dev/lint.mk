# `make lint` and `make coverage`.

C_FILES  = $(wildcard src/*/*.[ch] src/*/*/*.[ch] tests/*/*.[ch] bench/*.[ch])
SCRIPTS  = $(shell git grep -lE '^.!.*(/| )(ba)?sh$$' -- ':!*.md') \
           $(wildcard tests/*/*.bats tests/*/*.bash bench/*.bash)
# A kernel's source is the same at each level, so one is enough.
LINT_FLAGS = $(LANGUAGE) $(TEST_FLAGS) -DKERNEL_LEVEL=1
LEAST_COVERAGE := 90

TIDY_GOALS := $(addprefix tidy/,$(filter %.c,$(C_FILES)))
LINT_GOALS := lint-format lint-layers lint-shell lint-gcc lint-clang

.PHONY: lint $(LINT_GOALS) $(TIDY_GOALS) coverage

lint: $(LINT_GOALS) $(TIDY_GOALS)
$(LINT_GOALS) $(TIDY_GOALS): | $(filter setup,$(MAKECMDGOALS))

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-layers: $(OBJECTS)
	@dev/check-layers src
	@dev/check-circles $(OBJECTS)

lint-shell:
	@shellcheck -x -P SCRIPTDIR $(sort $(SCRIPTS))

# A whole build, since GCC finds some faults only as it optimises.
lint-gcc lint-clang: lint-%:
	@$(MAKE) -s test-programs $(BUILD)/lint-$*/bench/imagequant BUILD=$(BUILD)/lint-$* CC=$* \
	    CFLAGS='-O2 -Werror' >/dev/null

# clang-tidy counts on stderr the warnings that it hides in system headers.
$(TIDY_GOALS): tidy/%:
	@report=$$(clang-tidy --quiet $* -- $(LINT_FLAGS) 2>&1) || { printf '%s\n' "$$report"; exit 1; }

# Threads share the counters; without atomic updates gcov can work out negative counts.
coverage:
	@[ ! -d $(BUILD)/coverage ] || find $(BUILD)/coverage -name '*.gcda' -delete
	$(MAKE) test BUILD=$(BUILD)/coverage CC=gcc CFLAGS='-O1 -g --coverage -fprofile-update=atomic'
	gcovr --root . --filter src/ --fail-under-line $(LEAST_COVERAGE) $(BUILD)/coverage/obj/src
