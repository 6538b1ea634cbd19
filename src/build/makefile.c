#include "build/makefile.h"

#include "base/names.h"
#include "base/out.h"
#include "base/version.h"

#define GATHERED "$(ASSET_OUT:=/)" STATE_FOLDER "/" STATE_GATHERED

/* One word for the shell, in a Make variable. */
static void write_quoted(Buffer *out, const char *word)
{
    buffer_add_text(out, " '");
    for (; *word; word++) {
        const char *escape = *word == '\''  ? "'\\''"
                             : *word == '$' ? "$$"
                             : *word == '#' ? "\\#"
                                            : 0;
        buffer_add_text(out, escape ? escape : (char[]){*word, 0});
    }
    buffer_add_byte(out, '\'');
}

static void write_names(Buffer *out, const Texts *names, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        buffer_add_text(out, i > first ? " " : "");
        name_write_for_rule(out, names->items[i]);
    }
}

static void write_recipe(Buffer *out, const Node *node, const char *options)
{
    buffer_printf(out, "\n\t@$(OPENSNES_ASSETS) build --touch %s", options);
    name_write_encoded(out, node->path);
    buffer_add_byte(out, '\n');
}

/* Before Make 4.3 a rule cannot have several outputs. So the header's rule writes them all, and
 * that of the others finds nothing left to do unless one of them was deleted. */
static void write_node(Buffer *out, const Project *project, const Node *node)
{
    Texts *inputs = &(Texts){0};
    FOR_EACH (input, node->inputs) {
        const char *output = out_path(out->arena, *input);
        ARRAY_PUSH(out->arena, inputs, table_get(&project->writers, output) ? output : *input);
    }
    const Texts *outputs = &node->outputs;
    buffer_add_text(out, "\n");
    write_names(out, outputs, 0, 1);
    buffer_add_text(out, ": ");
    write_names(out, inputs, 0, inputs->count);
    write_recipe(out, node, "--force ");
    if (outputs->count > 1) {
        write_names(out, outputs, 1, outputs->count);
        buffer_add_text(out, ": ");
        write_names(out, inputs, 0, inputs->count);
        buffer_add_text(out, " | ");
        write_names(out, outputs, 0, 1);
        write_recipe(out, node, "");
    }
    buffer_add_text(out, GATHERED ": ");
    write_names(out, outputs, 0, outputs->count);
    buffer_add_byte(out, '\n');
}

void makefile_write(Buffer *out, const Project *project, const char *tool, const Texts *options)
{
    buffer_add_text(out, "# " GENERATED_MARK "; write it again when assets come, go or change\n"
                         "# their files. " STATE_GATHERED " includes every asset's data.\n\n"
                         "OPENSNES_ASSETS ?=");
    write_quoted(out, tool);
    buffer_printf(out, "\noverride ASSET_OUT := %s\nexport ASSET_OUT\n_osa_project_options :=",
                  out_folder() ? out_folder() : "");
    for (size_t i = 0; i < options->count; i++)
        write_quoted(out, options->items[i]);
    buffer_add_text(out, "\n\n.PHONY: assets\nassets: " GATHERED "\n" GATHERED
                         ": $(lastword $(MAKEFILE_LIST))\n"
                         "\t@$(OPENSNES_ASSETS) prepare $(_osa_project_options)\n"
                         "\t@$(OPENSNES_ASSETS) gather && touch $@\n");
    for (size_t i = 0; i < project->nodes.count; i++)
        write_node(out, project, project->nodes.items[i]);
}
