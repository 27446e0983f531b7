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

/// A small picture of the shelf's share of a top. Parts of the usual sizes share one scale.
void paintThumbnail(QPainter& painter, const QRectF& box, Shelf shelf, const Top& top,
                    const QColor& color);

} // namespace polhode::ui
