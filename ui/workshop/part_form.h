#pragma once

#include "physics/scene/top/catalogue.h"
#include "ui/inspector/subject.h"

#include <QWidget>

class QBoxLayout;

namespace polhode::ui {

class Bench;
class Field;

/// The inspector's fields for one part of the bench's top, or for the top as a whole. It serves for
/// as long as the part has the same keys.
class PartForm : public QWidget {
    Q_OBJECT

public:
    PartForm(Bench& bench, Shelf shelf);
    ~PartForm() override;

    bool fits() const { return keysOf(bench_, shelf_) == keys_; }
    void refresh();
    /// Takes it off the page. One of its own fields may be in the middle of an edit, so it lasts
    /// until that is over.
    void retire();

private:
    static std::vector<std::string> keysOf(const Bench& bench, Shelf shelf);
    void addWeightHeading(QBoxLayout& column, std::size_t weight);

    Bench& bench_;
    Shelf shelf_;
    Subject subject_;
    std::vector<std::string> keys_;
    std::vector<Field*> fields_;
};

} // namespace polhode::ui
