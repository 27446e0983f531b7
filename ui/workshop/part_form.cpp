#include "ui/workshop/part_form.h"

#include "ui/inspector/fields/field.h"
#include "ui/inspector/page/plan.h"
#include "ui/kit/presentation.h"
#include "ui/workshop/bench.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace polhode::ui {
namespace {

/// A part gets its label by being saved, and its edge by being drawn. Blades have sizes of their
/// own, and the size of any other shape is set through the part's.
bool isOnPartForm(const TopPart& part, std::string_view group, std::string_view key) {
    const bool isBladed = part.shape && std::holds_alternative<Bladed>(*part.shape);
    if (group == ".shape") {
        return isBladed && key != "type" && key != "edge";
    }
    if (group.empty()) {
        return key != "label" && !(part.shape && key == "inertia") &&
               !(isBladed && (key == "radius" || key == "height"));
    }
    return group == ".weights";
}

} // namespace

PartForm::PartForm(Bench& bench, Shelf shelf)
    : bench_(bench), shelf_(shelf), subject_(bench, {Bench::topId}), keys_(keysOf(bench, shelf)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    std::size_t weights = 0;
    for (const std::string& keys : keys_) {
        if (keys.find(".weights") != std::string::npos && keys.ends_with(".mass")) {
            addWeightHeading(*column, weights++);
        }
        fields_.push_back(makeField(subject_, keys, *subject_.slot(keys).row));
        column->addWidget(fields_.back());
    }
}

PartForm::~PartForm() {
    // The fields refer to the subject, so they must be destroyed before it.
    subject_.retire();
    qDeleteAll(fields_);
}

std::vector<std::string> PartForm::keysOf(const Bench& bench, Shelf shelf) {
    if (shelf == Shelf::Tops) {
        return {"name", "appearance.color", "mass"};
    }
    std::vector<std::string> keys;
    for (const SectionPlan& section : planFor(bench.scene(), Bench::topId)) {
        if (!section.group.keys.starts_with(keyOf(shelf))) {
            continue;
        }
        const std::string group = section.group.keys.substr(keyOf(shelf).size());
        auto place = group == ".shape" ? keys.begin() : keys.end();
        for (const FieldPlan& field : section.fields) {
            if (isOnPartForm(partOf(bench.top(), shelf), group, field.row->key)) {
                place = keys.insert(place, field.keys) + 1;
            }
        }
    }
    return keys;
}

void PartForm::addWeightHeading(QBoxLayout& column, std::size_t weight) {
    QLabel* title = plainLabel(tr("Weight %1").arg(weight + 1));
    QFont bold = font();
    bold.setBold(true);
    title->setFont(bold);
    auto* remove = new QToolButton;
    remove->setObjectName(QString("remove-weight:%1").arg(weight));
    remove->setText(tr("Remove"));
    remove->setAutoRaise(true);
    remove->setAccessibleName(tr("Remove weight %1").arg(weight + 1));
    remove->setToolTip(remove->accessibleName());
    connect(remove, &QToolButton::clicked, this, [this, weight] {
        bench_.editPart(shelf_, tr("Remove a weight"), [weight](TopPart& part) {
            part.weights.erase(part.weights.begin() + static_cast<std::ptrdiff_t>(weight));
        });
    });
    auto* row = new QHBoxLayout;
    row->addWidget(title, 1);
    row->addWidget(remove);
    column.addLayout(row);
}

void PartForm::refresh() {
    subject_.refresh();
    for (Field* field : fields_) {
        field->refresh();
    }
}

void PartForm::retire() {
    subject_.retire();
    setParent(nullptr);
    deleteLater();
}

} // namespace polhode::ui
