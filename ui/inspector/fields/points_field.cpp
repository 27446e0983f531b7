#include "ui/inspector/fields/points_field.h"

#include "physics/core/quantity.h"
#include "ui/inspector/subject.h"
#include "ui/kit/entry.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr std::size_t pointsPerPage = 16;

QStringList coordinateNames(const Property& row) {
    if (row.kind == Kind::Points) {
        return {"x", "y", "z"};
    }
    if (row.dimension == Dimension::None) {
        return {"arc", "out"};
    }
    return {row.key == "profile" ? "r" : "x", "z"};
}

/// A new point lies half way to the next, which keeps the shape valid. A profile has ends that must
/// stay, so one added at its last point goes before that.
template <class Point>
void insertPoint(std::vector<Point>& points, std::size_t index, bool closed) {
    index = closed || points.size() < 2 ? index : std::min(index, points.size() - 2);
    const Point middle = (points[index] + points[(index + 1) % points.size()]) / 2;
    points.insert(points.begin() + static_cast<std::ptrdiff_t>(index) + 1, middle);
}

} // namespace

PointsField::PointsField(Subject& thing, const std::string& path, const Property& property)
    : Field(thing, path, property), parts_(coordinateNames(property)), column_(new QVBoxLayout),
      page_(new QSpinBox) {
    auto* table = new QWidget;
    table->setLayout(column_);
    column_->setContentsMargins({});
    column_->setSpacing(2);
    column_->addWidget(page_);
    describe(page_, "page");
    page_->setPrefix(tr("Page "));
    page_->setMinimum(1);
    connect(page_, &QSpinBox::valueChanged, this, &Field::refresh);
    if (property.dimension == Dimension::Length) {
        label()->setText(tr("%1 (m)").arg(tableText(property.label)));
    }
    place(table, true);
}

std::size_t PointsField::indexOf(std::size_t line) const {
    return static_cast<std::size_t>(page_->value() - 1) * pointsPerPage + line;
}

void PointsField::addLine() {
    const std::size_t line = lines_.size();
    Line& added = lines_.emplace_back(Line{new QWidget, {}});
    auto* layout = new QHBoxLayout(added.widget);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    const QString prefix = QString("%1.").arg(line);
    const auto width = static_cast<std::size_t>(parts_.size());
    for (const QString& part : parts_) {
        const std::size_t column = added.boxes.size();
        added.boxes.push_back(makeEntry(
            [this, line, width, column](Scene& scene, const std::string& text) {
                Value points = valueIn(scene);
                const std::size_t place = indexOf(line) * width + column;
                if (place >= numbersIn(points).size()) {
                    return; // an undo took the row away while it was typed in
                }
                numbersIn(points)[place] = parseQuantity(text, siUnit(row().dimension));
                set(scene, points);
            },
            prefix + part));
        added.boxes.back()->setAffixes(part, {});
        layout->addWidget(added.boxes.back(), 1);
    }
    for (const bool adds : {true, false}) {
        auto* button = new QToolButton;
        describe(button, prefix + (adds ? "add" : "remove"));
        button->setText(adds ? "+" : "\u2212");
        button->setToolTip(adds ? tr("Add a point after this one") : tr("Remove this point"));
        button->setAutoRaise(true);
        layout->addWidget(button);
        connect(button, &QToolButton::clicked, this, [this, line, adds] { resizeAt(line, adds); });
    }
    column_->addWidget(added.widget);
}

void PointsField::resizeAt(std::size_t line, bool adds) {
    const std::size_t index = indexOf(line);
    commit([&](Scene& scene) {
        Value value = valueIn(scene);
        const auto resize = [&](auto& points) {
            if (adds) {
                insertPoint(points, index, row().key != "profile" && row().key != "edge");
            } else {
                points.erase(points.begin() + static_cast<std::ptrdiff_t>(index));
            }
        };
        row().kind == Kind::Points ? resize(std::get<std::vector<Vec3>>(value))
                                   : resize(std::get<std::vector<Vec2>>(value));
        set(scene, value);
    });
}

void PointsField::showValue(const Value& value, bool /*derived*/) {
    Value points = value;
    const std::span<const double> numbers = numbersIn(points);
    const auto width = static_cast<std::size_t>(parts_.size());
    const std::size_t count = numbers.size() / width;
    page_->setMaximum(std::max(1, static_cast<int>((count + pointsPerPage - 1) / pointsPerPage)));
    page_->setVisible(count > pointsPerPage);
    while (lines_.size() < std::min(count, pointsPerPage)) {
        addLine();
    }
    for (std::size_t line = 0; line < lines_.size(); ++line) {
        const bool used = indexOf(line) < count;
        lines_[line].widget->setVisible(used);
        for (std::size_t column = 0; used && column < width; ++column) {
            lines_[line].boxes[column]->showValue(numberText(
                numbers[indexOf(line) * width + column], siUnit(row().dimension), false));
        }
    }
}

} // namespace polhode::ui
