#include "tests/manual/reference.h"

#include "physics/core/limits.h"
#include "physics/io/setting.h"
#include "physics/property/magnitudes.h"
#include "physics/run/channels.h"
#include "physics/scene/key_survey.h"

#include <QLocale>
#include <QString>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace polhode::test {
namespace {

/// A group is named after its first key, which would mislead where both axes of a chart share it.
std::string headingOf(const KeyGroup& group) {
    return group.name == "vertical" ? "axis" : group.name;
}

std::string linkTo(const KeyGroup& group) {
    return fmt::format("[{}](#{})", headingOf(group),
                       QString::fromStdString(headingOf(group)).remove('.').toStdString());
}

/// Such a row is a number only so that it has a place for its formula.
bool holdsFormula(const Property& row) {
    return row.key == "formula" || row.key == "stop_when";
}

std::string kindText(const Property& row) {
    using enum Kind;
    static const std::map<Kind, std::string> words{
        {Flag, "true or false"},    {Integer, "whole number"},
        {Number, "number"},         {Text, "text"},
        {Color, "colour"},          {Pair, "2 numbers"},
        {UprightPair, "x, z"},      {Vector, "x, y, z"},
        {Rotation, "w, x, y, z"},   {Tensor, "3 or 3 x 3 numbers"},
        {Pairs, "list of pairs"},   {Points, "list of x, y, z"},
        {Reference, "name"},        {Channels, "list of channels"},
        {Indices, "list of nodes"}, {IndexPairs, "list of node pairs"}};
    if (row.hasChildren()) {
        return (row.kind == List ? "list of " : "") + linkTo(groupOf(row));
    }
    if (holdsFormula(row)) {
        return "formula";
    }
    if (row.kind == Channels && row.key == "hidden") {
        return "list of property paths";
    }
    return row.kind == Choice ? fmt::format("`{}`", fmt::join(row.choices, "` `"))
                              : words.at(row.kind);
}

std::string valueText(const Property& row) {
    std::string text = kindText(row);
    if (row.dimension != Dimension::None) {
        text += fmt::format(" ({})", siSymbol(row.dimension));
    }
    if (row.range.high < infinity) {
        text += fmt::format(", {:g} to {:g}", row.range.low, row.range.high);
    } else if (row.range.low > -infinity) {
        text += fmt::format(", {} {:g}", row.range.excludesLow ? "above" : "from", row.range.low);
    }
    if (row.mostItems != Property().mostItems) {
        text += fmt::format(", at most {}", row.mostItems);
    }
    return text;
}

std::string defaultText(const Property& row) {
    if (row.required) {
        return "required";
    }
    return hasWritableDefault(row) && !holdsFormula(row)
               ? fmt::format("`{}`", formatValue({}, row.initial))
               : "";
}

/// All of a key's line but the key itself.
std::string cellsOf(const Property& row) {
    const std::string rival =
        row.yieldsTo.empty() ? "" : fmt::format(" Do not give it with `{}`.", row.yieldsTo);
    return fmt::format("{} | {} | {}{}", valueText(row), defaultText(row), row.sentence, rival);
}

/// Rows that read alike, such as the lengths of a rod and a rope, share a line.
std::string groupSection(const KeyGroup& group) {
    std::string text = fmt::format(
        "\n### {}\n\n| key | value | default | meaning |\n|---|---|---|---|\n", headingOf(group));
    for (const Property& row : group.table->rows) {
        const auto readsAlike = [&](const Property* other) {
            return other->key == row.key && cellsOf(*other) == cellsOf(row);
        };
        std::vector<std::string_view> types;
        for (const KeyForm& form : group.forms) {
            if (row.saved && std::ranges::any_of(form.rows, readsAlike)) {
                types.push_back(form.type);
            }
        }
        const std::string scope =
            types.size() < group.forms.size() ? fmt::format(" ({})", fmt::join(types, ", ")) : "";
        const std::string line = fmt::format("| `{}`{} | {} |\n", row.key, scope, cellsOf(row));
        if (!types.empty() && text.find(line) == std::string::npos) {
            text += line;
        }
    }
    return text;
}

std::string channelSection(const QuantityTable& table) {
    std::string text = fmt::format("\n### Of {}\n\n| channel | unit | meaning |\n|---|---|---|\n",
                                   table.subjects());
    for (const Quantity& quantity : table.rows()) {
        const std::string& key = quantity.key;
        if (!key.ends_with(".y") && !key.ends_with(".z")) {
            text +=
                fmt::format("| `{}`{} | {} | {} |\n", key, key.ends_with(".x") ? " `.y` `.z`" : "",
                            siSymbol(quantity.dimension), quantity.sentence);
        }
    }
    return text;
}

std::string limitSection() {
    std::string text =
        "\n## Limits\n\nThe greatest length of each list is given with its [key](#keys).\n\n"
        "| what is counted | at most |\n|---|---|\n";
    for (const auto& [what, most] : std::initializer_list<std::pair<const char*, std::size_t>>{
             {"bytes in a scene, model, picture or table", mostFileBytes},
             {"values in a scene file", mostJsonValues},
             {"levels of nesting in a scene file", mostJsonNesting},
             {"characters in a quantity", mostQuantityBytes},
             {"characters in a formula", mostFormulaBytes},
             {"levels of nesting in a formula, or formulas in a chain that depend on each other",
              mostFormulaDepth},
             {"numbers, names and operations in a formula, with those of the meters that it names",
              mostFormulaSteps},
             {"comparisons and other jumps in a formula; its sines and cosines have the same limit",
              mostFormulaBranches},
             {"channels in a formula", mostFormulaChannels},
             {"nodes in a soft body", mostNodesInSoftBody},
             {"nodes in all the soft bodies of a scene", mostSoftNodesInScene},
             {"triangles in a model", mostModelTriangles},
             {"convex pieces and surface patches that collide in a scene", mostPiecesInScene},
             {"pairs of convex pieces, surface patches or points of soft bodies that are near "
              "enough to touch",
              mostNearPairs},
             {"rows in a table", mostTableRows},
             {"columns in a table", mostTableColumns},
             {"seconds in a run of `polhode-cli`", mostRunSeconds},
             {"rows that a run of `polhode-cli` prints", mostRunRows},
             {"runs in a sweep of `polhode-cli`", mostSweepRuns},
             {"rounds in a match of `polhode-cli`", mostMatchRounds}}) {
        text += fmt::format("| {} | {} |\n", what,
                            QLocale(QLocale::English).toString(qulonglong{most}).toStdString());
    }
    text += "\n| magnitude | least, where it must be above 0 | most |\n|---|---|---|\n";
    using enum Dimension;
    for (const auto& [what, dimension] : std::initializer_list<std::pair<const char*, Dimension>>{
             {"size or position (m)", Length},
             {"speed (m/s)", Speed},
             {"spin (rad/s)", AngularSpeed},
             {"density (kg/m^3)", Density},
             {"inertia (kg m^2)", Inertia},
             {"pure number, angle, time, rate or acceleration", None},
             {"mass, force, stiffness and all else, in SI units", Mass}}) {
        const Magnitudes limits = magnitudesOf(dimension);
        text += fmt::format("| {} | {:g} | {:g} |\n", what, limits.least, limits.most);
    }
    return text + fmt::format("\nA body that reaches {:g} m/s or {:g} rad/s has diverged.\n",
                              runawaySpeed, runawaySpin);
}

} // namespace

std::string referencePage() {
    std::string text =
        "# Reference\n\n"
        "This page lists every [key](#keys), [channel](#channels) and [limit](#limits). It is "
        "generated from the\nprogram's own tables; [Scene files](scene-files.md) "
        "explains the format.\n\n## Keys\n\nA file is one `scene`, with a `version` "
        "beside these keys. Types in brackets are the only ones that\nhave that key.\n";
    for (const KeyGroup& group : keyGroups()) {
        text += groupSection(group);
    }
    text += "\n## Channels\n\nA channel is a name, a dot and one of these, as in `ball.position.z` "
            "or `world.energy.total`.\n";
    for (const QuantityTable* table : quantityTables()) {
        text += channelSection(*table);
    }
    return text + limitSection();
}

} // namespace polhode::test
