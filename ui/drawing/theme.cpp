#include "ui/drawing/theme.h"

#include <QPalette>

#include <cmath>

namespace polhode::ui {

ViewTheme viewThemeFor(const QPalette& palette, const QFont& font) {
    const bool dark = palette.color(QPalette::Window).lightness() <
                      palette.color(QPalette::WindowText).lightness();
    if (dark) {
        return {.background = {24, 27, 32},
                .ground = {58, 63, 72},
                .gridLine = {92, 99, 112},
                .bowl = {112, 119, 131},
                .text = {222, 226, 232},
                .selection = {255, 255, 255},
                .font = font};
    }
    return {.background = {213, 220, 230},
            .ground = {241, 243, 246},
            .gridLine = {188, 196, 208},
            .bowl = {186, 195, 208},
            .text = {48, 55, 66},
            .selection = {16, 20, 56},
            .font = font};
}

QColor blended(const QColor& from, const QColor& to, float part) {
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), part),
                            std::lerp(from.greenF(), to.greenF(), part),
                            std::lerp(from.blueF(), to.blueF(), part), from.alphaF());
}

} // namespace polhode::ui
