#pragma once

#include "ui/drawing/figure.h"
#include "ui/drawing/sketch.h"

#include <QImage>
#include <QPointF>

namespace polhode::ui {

/// What is painted on a solid, in its figure's own coordinates.
enum class Pattern {
    Plain,
    Quarters, ///< two tones, so that rolling shows
    Blades,   ///< a top's layer, of radius 1
    Rings,    ///< circles about z, so that a hollow shows
    Sheet,    ///< darker on its back, and some light comes through it
    Inked,    ///< its vertices' own colours, unlit
};

struct Finish {
    float gloss = 0.5F;
    float metal = 0;

    bool operator==(const Finish&) const = default;
};

inline constexpr Finish matte{0.12F, 0};
inline constexpr Finish plastic{0.6F, 0};
inline constexpr Finish steel{1, 0.85F};

/// How a solid turned while the shutter was open.
struct Blur {
    double aboutAxis = 0;   ///< rad, about its own z, with its sign
    double acrossAxis = 0;  ///< rad
    double streakPhase = 0; ///< turns about its own z

    bool operator==(const Blur&) const = default;
};

struct Solid {
    std::shared_ptr<const Figure> figure;
    Pose pose;
    Vec3 scale = Vec3::Ones();
    QColor color; ///< with its opacity
    Finish finish;
    Pattern pattern = Pattern::Plain;
    double repeats = 0;    ///< blades in a turn, or rings in a metre
    double bladeDepth = 0; ///< of the notches between blades, as a part of the radius
    Blur blur;
    bool wireframe = false;
    bool selected = false;
    std::shared_ptr<const Picture> texture; ///< multiplies the colour
    bool vertexColors = false;              ///< likewise
    bool twoSided = false;                  ///< it may be open, or wound either way
    bool hairline = false; ///< across its z, it is a few pixels wide at any distance
    std::shared_ptr<const LiveVertices> live; ///< if its figure is a live mesh

    Bounds localBounds() const {
        const Bounds& own = live ? live->bounds : figure->bounds();
        return {own.min().cwiseProduct(scale), own.max().cwiseProduct(scale)};
    }
    /// In place of its colour and its pattern, unless `picture` is null.
    void paintWith(const std::shared_ptr<const Picture>& picture) {
        if (picture) {
            texture = picture;
            color = Qt::white;
            pattern = Pattern::Plain;
            vertexColors = false;
        }
    }
    bool castsShadow() const { return color.alphaF() > 0.5F && pattern != Pattern::Inked; }

    bool operator==(const Solid&) const = default;
};

/// An endless sheet through the x-y plane of its pose, which fades into the distance.
struct Ground {
    enum class Kind {
        Surface,  ///< hides what is under it, and takes shadows
        Backdrop, ///< lies behind everything
        Section,  ///< a backdrop that covers only y < 0: the cut through a plane seen edge on
    };
    Kind kind = Kind::Surface;
    Pose pose;
    QColor fill;
    QColor lines;
    std::string texture; ///< a picture file, laid in tiles of 1 m

    bool operator==(const Ground&) const = default;
};

/// Premultiplied RGBA, drawn pixel for pixel over everything.
struct Sprite {
    QImage image;
    QPointF topLeft;
};

/// All that the renderer needs to know of one picture, apart from the camera.
struct DrawList {
    QColor background;
    QColor selectionColor;
    double gridSpacing = 1; ///< of the small squares; ten make a large one
    bool shadows = true;
    std::vector<Ground> grounds;
    std::vector<Solid> solids;
    std::vector<Stroke> strokes;
    std::vector<Sprite> sprites;
};

} // namespace polhode::ui
