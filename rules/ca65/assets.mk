# The object with the assets and their routines, for ld65. The including file sets _osa_layout.

CA65 ?= ca65
_osa_includes := $(foreach folder,$(_osa_outputs),-I $(folder) --bin-include-dir $(folder)) \
    -I . -I $(_osa_share)/runtime

# $(call _osa_settings,VARIABLES), as words for `opensnes-assets rom`.
_osa_settings = $(foreach name,$1,$(call _osa_quote,$(name)=$(strip $($(name)))))

# A recipe makes $new.out between these two, so no other build finds its output half written.
_osa_begin = $(_osa_can_build)$(_osa_q)key=$(call _osa_quote,$(call _osa_key,$@)) && \
    new=$(_osa_steps)/draft.$$$$ && trap 'rm -f $$new.*' EXIT && touch "$$key.step"
_osa_end = mv -f $$new.out $(call _osa_quote,$@) && $(_osa_tool) step end "$$key"

# The gathered file changes with every linked byte, so it stands for them all.
_osa_assets_step = $(_osa_assets)|$(_osa_gathered)||$(CA65) $(_osa_layout)
$(eval $(call _osa_step,$$(_osa_assets),$$(_osa_gathered),$$(_osa_assets_step)))
$(_osa_assets):
	$(_osa_begin) && $(_osa_tool) rom assets $$new.s $(_osa_layout) && \
	$(CA65) -o $$new.out $$new.s && $(_osa_end)
