#pragma once

#include "physics/scene/top/catalogue.h"
#include "ui/inspector/subject.h"

#include <QScrollArea>

class QLabel;

namespace polhode::ui {

class Bench;
class Field;
class Library;

/// The inspector's fields for one part of the bench's top, or for the top as a whole.
class PartEditor : public QScrollArea {
    Q_OBJECT

public:
    PartEditor(Bench& bench, const Library& library, Shelf shelf);
    ~PartEditor() override;

private:
    std::vector<std::string> fieldKeys() const;
    /// The part's label, and whether it still is the part of that name.
    QString partTitle(Shelf shelf) const;
    void refresh();

    Bench& bench_;
    const Library& library_;
    Shelf shelf_;
    Subject subject_;
    QLabel* title_;
    QLabel* note_;
    std::vector<std::pair<std::string, Field*>> fields_; ///< with their keys
};

} // namespace polhode::ui
