#include "ui/inspector/starter_values.h"

#include <algorithm>
#include <cmath>

namespace polhode::ui {

void giveStarterSizes(Node node, double size) {
    for (const Property& row : node.table->rows) {
        if (!row.required || !row.appliesTo(node.object)) {
            continue;
        }
        if (row.kind == Kind::Group) {
            giveStarterSizes({&row.table(), row.child(node.object, 0)}, size);
        } else if (row.dimension == Dimension::Length && row.get(node.object) == row.initial) {
            const bool spansTheWhole = row.key == "size" || row.key == "height";
            Value value = row.initial;
            std::ranges::fill(numbersIn(value), spansTheWhole ? size : size / 2);
            row.set(node.object, value);
        }
    }
}

double typicalSize(const Scene& scene, Id id) {
    constexpr double handSized = 0.1;
    const Body* body = findById(scene.bodies, id);
    const double volume = body == nullptr ? 0 : unitMassProperties(body->shape).mass;
    if (volume <= 0) {
        return handSized;
    }
    const double side = std::cbrt(volume);
    const double lastDigit = std::pow(10, std::floor(std::log10(side)) - 1);
    return std::round(side / lastDigit) * lastDigit;
}

} // namespace polhode::ui
