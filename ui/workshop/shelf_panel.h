#pragma once

#include "physics/scene/top/catalogue.h"

#include <QWidget>

namespace polhode::ui {

class Bench;
class Library;
class ReasonLabel;
class ShelfList;

/// A shelf to choose from, with the buttons that save, rename and delete the user's own entries.
class ShelfPanel : public QWidget {
    Q_OBJECT

public:
    ShelfPanel(Bench& bench, Library& library, Shelf shelf);

    /// Whether a whole top that is chosen gives the bench's top its name.
    void setRenames(bool renames) { renames_ = renames; }

private:
    void askToSave();
    void askToRename();
    void askToDelete();

    Bench& bench_;
    Library& library_;
    Shelf shelf_;
    ShelfList* list_;
    ReasonLabel* reason_;
    bool renames_ = true;
};

} // namespace polhode::ui
