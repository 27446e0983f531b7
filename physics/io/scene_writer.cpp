#include "physics/io/scene_writer.h"

#include "physics/core/quantity.h"
#include "physics/core/variants.h"
#include "physics/io/json_text.h"

#include <fmt/format.h>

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

SceneWriter::SceneWriter(const Scene& scene) : names_{{Id::World, "world"}, {Id::Match, "match"}} {
    forEachList(scene, [&](const auto& list) {
        for (const auto& thing : list) {
            names_.emplace(thing.id, thing.name);
        }
    });
}

std::vector<std::string> SceneWriter::entries(Node node, std::size_t depth) const {
    std::vector<std::string> lines;
    for (const Property& row : node.table->rows) {
        if (!row.saved || !row.appliesTo(node.object)) {
            continue;
        }
        std::string text;
        if (row.hasChildren()) {
            text = childrenText(row, node.object, depth);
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

std::string SceneWriter::childrenText(const Property& row, void* owner, std::size_t depth) const {
    const std::size_t count = row.count(owner);
    if (count == 0) {
        return {};
    }
    if (row.kind == Kind::Group) {
        const auto lines = entries({&row.table(), row.child(owner, 0)}, depth + 1);
        return lines.empty() && !row.optional ? "" : bracketed(lines, "{}", depth);
    }
    std::vector<std::string> children;
    children.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto lines = entries({&row.table(), row.child(owner, i)}, depth + 2);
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
