#pragma once

#include "physics/scene/top/catalogue.h"

#include <QColor>
#include <QPainterPath>

class QPainter;

namespace polhode::ui {

/// A piece of a top, cut along the axis: x across and y up from the tip, in metres.
struct SectionPiece {
    QPainterPath outline;
    QColor color;
    Shelf shelf = Shelf::Layers;
};

/// Of the very solids that the scene view draws.
std::vector<SectionPiece> sectionPieces(const Top& top, const QColor& color);

/// `toScreen` takes the pieces' metres to the painter's pixels.
void paintPieces(QPainter& painter, const std::vector<SectionPiece>& pieces,
                 const QTransform& toScreen);

/// The draughtsman's sign: a circle with two opposite quarters filled.
void paintMassMark(QPainter& painter, const QPointF& center);

/// The layer or the disc from above, with `scale` pixels for each metre.
void paintPlan(QPainter& painter, const QPointF& center, double scale, Shelf shelf, const Top& top,
               const QColor& color);

/// A small picture of the shelf's share of a top. Parts of the usual sizes share one scale.
void paintThumbnail(QPainter& painter, const QRectF& box, Shelf shelf, const Top& top,
                    const QColor& color);

} // namespace polhode::ui
