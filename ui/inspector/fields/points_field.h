#pragma once

#include "ui/inspector/fields/field.h"

#include <QStringList>

class QSpinBox;
class QVBoxLayout;

namespace polhode::ui {

/// An outline, a profile or a hull's points: a row for each, to edit, to remove or to add after.
/// A row's boxes are named as in "shape.outline.2.x", and its buttons "shape.outline.2.add" and
/// "shape.outline.2.remove". A long list is shown a page at a time.
class PointsField : public Field {
    Q_OBJECT

public:
    PointsField(Subject& thing, const std::string& path, const Property& property);

private:
    struct Line {
        QWidget* widget;
        std::vector<Entry*> boxes;
    };

    void showValue(const Value& value, bool derived) override;
    void addLine();
    /// The index in the list of a row of the page on show.
    std::size_t indexOf(std::size_t line) const;
    void resizeAt(std::size_t line, bool adds);

    QStringList parts_;
    QVBoxLayout* column_;
    QSpinBox* page_;
    std::vector<Line> lines_;
};

} // namespace polhode::ui
