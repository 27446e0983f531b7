#include "ui/document/colors.h"

#include "physics/scene/things.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace polhode::ui {

namespace {

/// Of middling lightness, to stand out from white and from near-black. Neighbours differ along
/// blue to yellow, which nearly all colour-blind eyes see.
constexpr std::array<Color, 8> thingPalette{{{47, 127, 209},
                                             {232, 138, 26},
                                             {22, 160, 133},
                                             {214, 69, 80},
                                             {142, 104, 212},
                                             {160, 160, 36},
                                             {58, 181, 224},
                                             {217, 112, 178}}};
constexpr Color sceneryGrey{168, 173, 181};

std::size_t paletteIndexOf(Id id) {
    // The first thing is usually the floor, so the second gets the first colour.
    constexpr auto second = static_cast<std::size_t>(Id::FirstThing) + 1;
    return (static_cast<std::size_t>(id) + thingPalette.size() - second) % thingPalette.size();
}

Color movingColorOf(Id id, const Appearance& appearance) {
    return appearance.color.value_or(thingPalette[paletteIndexOf(id)]);
}

/// A textured thing is left alone, since a colour would tint its picture.
void setColor(Scene& scene, Id id, const Color& color) {
    if (Appearance* appearance = appearanceOf(scene, id);
        appearance != nullptr && appearance->texture.empty()) {
        appearance->color = color;
    }
}

std::size_t nearestPaletteIndex(const Color& color) {
    const auto nearest = std::ranges::min_element(thingPalette, {}, [&](const Color& entry) {
        return square(entry.red - color.red) + square(entry.green - color.green) +
               square(entry.blue - color.blue);
    });
    return static_cast<std::size_t>(nearest - thingPalette.begin());
}

} // namespace

QColor colorOf(const Scene& scene, Id id) {
    const Appearance* appearance = appearanceOf(scene, id);
    if (appearance == nullptr) {
        return toQColor(sceneryGrey);
    }
    return toQColor(hasMotion(scene, id) ? movingColorOf(id, *appearance)
                                         : appearance->color.value_or(sceneryGrey));
}

QColor paletteColor(std::size_t index) {
    const Color& color = thingPalette[index % thingPalette.size()];
    return toQColor(color);
}

Color freshColor(const Scene& scene) {
    std::array<int, thingPalette.size()> uses{};
    for (const Id id : idsIn(scene)) {
        if (hasMotion(scene, id)) {
            ++uses[nearestPaletteIndex(movingColorOf(id, *appearanceOf(scene, id)))];
        }
    }
    return thingPalette[static_cast<std::size_t>(std::ranges::min_element(uses) - uses.begin())];
}

QColor withOpacity(QColor color, double opacity) {
    color.setAlphaF(static_cast<float>(opacity) * color.alphaF());
    return color;
}

void giveOwnColors(Scene& scene, std::span<const Id> ids) {
    std::vector<Id> moving;
    std::ranges::copy_if(ids, std::back_inserter(moving),
                         [&](Id id) { return hasMotion(scene, id); });
    if (moving.size() > thingPalette.size()) {
        return;
    }
    const std::vector<Id> all = idsIn(scene);
    for (const Id id : moving) {
        const QColor own = colorOf(scene, id);
        if (std::ranges::any_of(all, [&](Id other) {
                return other != id && hasMotion(scene, other) && colorOf(scene, other) == own;
            })) {
            setColor(scene, id, freshColor(scene));
        }
    }
}

void pinColors(Scene& scene) {
    auto reopened = static_cast<std::uint32_t>(Id::FirstThing);
    for (const Id id : idsIn(scene)) {
        if (paletteIndexOf(Id{reopened++}) != paletteIndexOf(id) && hasMotion(scene, id)) {
            setColor(scene, id, movingColorOf(id, *appearanceOf(scene, id)));
        }
    }
}

} // namespace polhode::ui
