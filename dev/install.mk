# `make install`, `make uninstall`, `make dist` and `make docs`.

PREFIX ?= /usr/local
# Some shells leave the ~ in PREFIX=~/.local.
FULL_PREFIX = $(if $(filter ~/%,$(firstword $(PREFIX))),$(PREFIX:~/%=$(HOME)/%),$(PREFIX))

RELEASE = opensnes-assets-$(shell sed -n 's/^.define VERSION "\(.*\)"/\1/p' src/base/version.h)
# From the environment, so that the shell never reads a path as code.
install uninstall: export DESTINATION = $(DESTDIR)$(FULL_PREFIX)
install: export INCLUDE_FOLDER = $(FULL_PREFIX)/include
INSTALLED_SHARE := "$$DESTINATION"/share/opensnes-assets
INSTALLED_MAN   := "$$DESTINATION"/share/man/man1

.PHONY: install uninstall dist docs

$(BUILD)/settings.md: $(TOOL)
	$(TOOL) manual markdown >$@

docs: $(BUILD)/settings.md
	cp $< docs/settings.md

# An older version's rules are removed first. No installed file holds the prefix. Nothing is written
# in $(BUILD), where a file of root's would be in the way later.
install: all
	@rm -rf $(INSTALLED_SHARE)
	@umask 022 && mkdir -p "$$DESTINATION"/bin "$$DESTINATION"/include $(INSTALLED_MAN) \
	    $(INSTALLED_SHARE)/schema
	@install -m 755 $(READER) $(TOOL) "$$DESTINATION"/bin
	@install -m 644 opensnes.mk "$$DESTINATION"/include
	@$(TOOL) manual man >$(INSTALLED_MAN)/opensnes-assets.1
	@cp -R rules runtime templates LICENSE $(INSTALLED_SHARE)
	@$(TOOL) manual schema >$(INSTALLED_SHARE)/schema/settings.schema.json
	@chmod -R u=rwX,go=rX $(INSTALLED_SHARE) $(INSTALLED_MAN)/opensnes-assets.1
	@for link in $(notdir $(LINKS)); do \
	    sh dev/link-command "$$DESTINATION"/bin/$$link && rm -f $(INSTALLED_MAN)/$$link.1 && \
	    { ln -s opensnes-assets.1 $(INSTALLED_MAN)/$$link.1 2>/dev/null || \
	      cp $(INSTALLED_MAN)/opensnes-assets.1 $(INSTALLED_MAN)/$$link.1; } || exit; \
	done
	@printf 'Installed in %s. Start a game with: opensnes-assets init mygame\n' "$$DESTINATION"
	@case $$INCLUDE_FOLDER in /usr/include | /usr/local/include) ;; \
	*) printf 'For a bare `include opensnes.mk`, run: make -I %s\n' "$$INCLUDE_FOLDER" ;; esac

uninstall:
	@rm -rf $(INSTALLED_SHARE)
	@rm -f "$$DESTINATION"/include/opensnes.mk $(foreach name,$(notdir $(TOOL) $(READER) $(LINKS)),\
	    "$$DESTINATION"/bin/$(name) $(INSTALLED_MAN)/$(name).1)

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=$(RELEASE)/ -o $(BUILD)/$(RELEASE).tar.gz HEAD
	@git diff --quiet HEAD || echo 'The archive holds the last commit, without your changes since.'
