#include "physics/io/scene_writer.h"

#include "physics/core/quantity.h"
#include "physics/core/variants.h"
#include "physics/io/json_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace polhode {
namespace {

constexpr std::size_t indentWidth = 2;
/// Longest object or list written on one line, in characters. With its key and indentation, the
/// line stays near 100 columns.
constexpr std::size_t longestInline = 80;

std::string jsonString(const std::string& text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string bracketed(const std::vector<std::string>& items, std::string_view brackets,
                      std::size_t depth) {
    std::string line = fmt::format("{}{}{}", brackets[0], fmt::join(items, ", "), brackets[1]);
    const bool fits = line.size() <= longestInline && line.find('\n') == std::string::npos;
    return fits ? line : blockOf(items, brackets, depth);
}

template <class Numbers>
std::string numberList(const Numbers& numbers) {
    std::string text;
    for (const double number : numbers) {
        text += (text.empty() ? "[" : ", ") + formatNumber(number);
    }
    return text + "]";
}

template <class Items, class Format>
std::string listText(const Items& items, std::size_t depth, Format format) {
    std::vector<std::string> texts;
    texts.reserve(items.size());
    for (const auto& item : items) {
        texts.push_back(format(item));
    }
    return bracketed(texts, "[]", depth);
}

/// A value with formulas in place of some of its numbers.
std::string formulaText(Value value, Kind kind, std::span<const Formula> formulas,
                        std::size_t depth) {
    std::vector<std::string> parts;
    for (const double number : numbersIn(value)) {
        parts.push_back(formatNumber(number));
    }
    for (const Formula& formula : formulas) {
        parts.at(formula.part) = jsonString(formula.text);
    }
    if (kind == Kind::Number) {
        return parts.front();
    }
    if (kind == Kind::Rotation) {
        std::ranges::rotate(parts, parts.end() - 1);
    }
    if (kind == Kind::Tensor) { // from columns to rows
        std::swap(parts[1], parts[3]);
        std::swap(parts[2], parts[6]);
        std::swap(parts[5], parts[7]);
    }
    if (kind != Kind::Pairs && kind != Kind::Points && kind != Kind::Tensor) {
        return bracketed(parts, "[]", depth);
    }
    const std::ptrdiff_t width = kind == Kind::Pairs ? 2 : 3;
    std::vector<std::string> rows;
    for (auto first = parts.begin(); first != parts.end(); first += width) {
        rows.push_back(bracketed({first, first + width}, "[]", depth + 1));
    }
    return bracketed(rows, "[]", depth);
}

std::string tensorText(const Mat3& tensor, std::size_t depth) {
    if (tensor == Mat3(tensor.diagonal().asDiagonal())) {
        return numberList(Vec3(tensor.diagonal()));
    }
    return listText(std::vector<Vec3>{tensor.row(0), tensor.row(1), tensor.row(2)}, depth,
                    numberList<Vec3>);
}

} // namespace

std::string blockOf(const std::vector<std::string>& items, std::string_view brackets,
                    std::size_t depth) {
    const std::string outer(depth * indentWidth, ' ');
    const std::string inner = outer + std::string(indentWidth, ' ');
    return fmt::format("{}\n{}{}\n{}{}", brackets[0], inner, fmt::join(items, ",\n" + inner), outer,
                       brackets[1]);
}

SceneWriter::SceneWriter(const Scene& scene)
    : names_{{Id::World, "world"}, {Id::Match, "match"}}, formulas_(scene.formulas) {
    forEachList(scene, [&](const auto& list) {
        for (const auto& thing : list) {
            names_.emplace(thing.id, thing.name);
        }
    });
}

std::vector<std::string> SceneWriter::entries(Node node, std::size_t depth,
                                              const Place& place) const {
    std::vector<std::string> lines;
    for (const Property& row : node.table->rows) {
        if (!row.saved || !row.appliesTo(node.object)) {
            continue;
        }
        std::string text;
        if (row.hasChildren()) {
            text = childrenText(row, node.object, depth, place);
        } else if (const std::span<const Formula> own =
                       place.formulas.empty() ? place.formulas
                                              : std::span<const Formula>(std::ranges::equal_range(
                                                    place.formulas, joinPath(place.keys, row.key),
                                                    {}, &Formula::keys));
                   !own.empty()) {
            text = formulaText(row.get(node.object), row.kind, own, depth);
        } else if (const Value value = row.get(node.object);
                   isGiven(value) && (row.required || value != row.initial) &&
                   !isOverridden(*node.table, row, node.object)) {
            text = valueText(value, depth);
        }
        if (!text.empty()) {
            lines.push_back(fmt::format("\"{}\": {}", row.key, text));
        }
    }
    return lines;
}

SceneWriter::Place SceneWriter::placeOfChild(const Property& row, Node child, std::size_t index,
                                             const Place& outer) const {
    if (!outer.formulas.empty()) {
        const std::string keys = joinPath(outer.keys, row.key);
        return {outer.formulas, row.kind == Kind::List ? fmt::format("{}[{}]", keys, index) : keys};
    }
    if (child.table->id == nullptr && row.key != "world" && row.key != "match") {
        return {};
    }
    const Id root = row.key == "world" ? Id::World : Id::Match;
    return {std::ranges::equal_range(
        formulas_, child.table->id != nullptr ? child.table->id(child.object) : root, {},
        &Formula::thing)};
}

std::string SceneWriter::childrenText(const Property& row, void* owner, std::size_t depth,
                                      const Place& place) const {
    const auto entriesOfChild = [&](std::size_t index, std::size_t inner) {
        const Node child{&row.table(), row.child(owner, index)};
        return entries(child, inner, placeOfChild(row, child, index, place));
    };
    const std::size_t count = row.count(owner);
    if (count == 0) {
        return {};
    }
    if (row.kind == Kind::Group) {
        const auto lines = entriesOfChild(0, depth + 1);
        return lines.empty() && !row.optional ? "" : bracketed(lines, "{}", depth);
    }
    std::vector<std::string> children;
    children.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto lines = entriesOfChild(i, depth + 2);
        children.push_back(bracketed(lines, "{}", depth + 1));
    }
    return blockOf(children, "[]", depth);
}

std::string SceneWriter::valueText(const Value& value, std::size_t depth) const {
    const auto channelText = [&](const Channel& channel) {
        return jsonString(joinPath(names_.at(channel.subject), channel.quantity));
    };
    return std::visit(
        Overloaded{
            [](std::monostate) -> std::string { return "null"; },
            [](bool flag) -> std::string { return flag ? "true" : "false"; },
            [](std::int64_t whole) { return std::to_string(whole); },
            [](double number) { return formatNumber(number); },
            [](const std::string& text) { return jsonString(text); },
            [](const Color& color) { return jsonString(formatColor(color)); },
            [](const Vec2& pair) { return numberList(pair); },
            [](const Vec3& vector) { return numberList(vector); },
            [](const Quat& q) { return numberList(std::array{q.w(), q.x(), q.y(), q.z()}); },
            [&](const Mat3& tensor) { return tensorText(tensor, depth); },
            [&](const std::vector<Vec2>& list) { return listText(list, depth, numberList<Vec2>); },
            [&](const std::vector<Vec3>& list) { return listText(list, depth, numberList<Vec3>); },
            [](const std::vector<int>& list) { return fmt::format("[{}]", fmt::join(list, ", ")); },
            [&](const std::vector<NodePair>& list) {
                return listText(list, depth, numberList<NodePair>);
            },
            [&](Id id) { return jsonString(names_.at(id)); },
            [&](const std::vector<Channel>& list) { return listText(list, depth, channelText); },
        },
        value);
}

} // namespace polhode
