#pragma once

#include "physics/scene/top/catalogue.h"

#include <QScrollArea>

class QLabel;
class QVBoxLayout;

namespace polhode::ui {

class Bench;
class Library;
class PartForm;
class ShapeButtons;

/// All that changes one part of the bench's top, or the top as a whole.
class PartEditor : public QScrollArea {
    Q_OBJECT

public:
    PartEditor(Bench& bench, const Library& library, Shelf shelf);

    /// Null unless it is for a layer or a disc.
    ShapeButtons* shapeButtons() const { return shapeButtons_; }

private:
    QWidget* makeWeightButton();
    /// The part's label, and whether it still is the part of that name.
    QString partTitle(Shelf shelf) const;
    void refresh();

    Bench& bench_;
    const Library& library_;
    Shelf shelf_;
    QLabel* title_;
    QLabel* note_;
    QVBoxLayout* formHolder_;
    PartForm* form_ = nullptr;
    ShapeButtons* shapeButtons_ = nullptr;
};

} // namespace polhode::ui
