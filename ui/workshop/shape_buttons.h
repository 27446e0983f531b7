#pragma once

#include "physics/scene/top/catalogue.h"

#include <QWidget>

class QPushButton;

namespace polhode::ui {

class Bench;
class ReasonLabel;

/// Gives the bench's layer or disc a shape, from a model or by drawing, and takes that to a
/// printer.
class ShapeButtons : public QWidget {
    Q_OBJECT

public:
    ShapeButtons(Bench& bench, Shelf shelf);

    /// Asks how to read it. A failure is shown.
    void importModel(const QString& file);

Q_SIGNALS:
    /// The part is bladed, and the user means to draw on it.
    void drawingBegun();

private:
    const TopPart& part() const;
    /// Throws `InputError`.
    void giveShape(const QString& label, const Shape& shape, const std::string& name);
    void chooseModel();
    void beginDrawing();
    void mirror();
    void makePlain();
    void exportModel();
    void refresh();

    Bench& bench_;
    Shelf shelf_;
    QPushButton* mirror_;
    QPushButton* export_;
    QPushButton* plain_;
    ReasonLabel* reason_;
    QString folder_; ///< of the last model, in or out
};

} // namespace polhode::ui
