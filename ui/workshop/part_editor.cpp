#include "ui/workshop/part_editor.h"

#include "ui/inspector/fields/field.h"
#include "ui/inspector/page/plan.h"
#include "ui/kit/presentation.h"
#include "ui/things/things.h"
#include "ui/workshop/bench.h"
#include "ui/workshop/library.h"
#include "ui/workshop/wording.h"

#include <QBoxLayout>
#include <QLabel>

namespace polhode::ui {

PartEditor::PartEditor(Bench& bench, const Library& library, Shelf shelf)
    : bench_(bench), library_(library), shelf_(shelf), subject_(bench, {Bench::topId}),
      title_(plainLabel()), note_(plainLabel()) {
    setAccessibleName(shelfNoun(shelf));
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);

    title_->setObjectName("title:" + QString::fromStdString(std::string(keyOf(shelf))));
    QFont bold = font();
    bold.setBold(true);
    title_->setFont(bold);
    note_->setForegroundRole(QPalette::PlaceholderText);
    for (QLabel* label : {title_, note_}) {
        label->setWordWrap(true);
        // A user's long name must not widen the page.
        label->setMinimumWidth(1);
    }

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(4, 4, 0, 0);
    column->setSpacing(4);
    column->addWidget(title_);
    column->addSpacing(4);
    for (const std::string& keys : fieldKeys()) {
        fields_.emplace_back(keys, makeField(subject_, keys, *subject_.slot(keys).row));
        column->addWidget(fields_.back().second);
    }
    column->addSpacing(8);
    column->addWidget(note_);
    column->addStretch();
    setWidget(page);

    connect(&bench, &Document::sceneChanged, this, &PartEditor::refresh);
    connect(&library, &Library::changed, this, &PartEditor::refresh);
    refresh();
}

PartEditor::~PartEditor() {
    subject_.retire();
    delete takeWidget();
}

std::vector<std::string> PartEditor::fieldKeys() const {
    if (shelf_ == Shelf::Tops) {
        return {"name", "appearance.color", "mass"};
    }
    std::vector<std::string> keys;
    for (const SectionPlan& section : planFor(bench_.scene(), Bench::topId)) {
        for (const FieldPlan& field : section.fields) {
            // A part gets its label by being saved.
            if (section.group.keys == keyOf(shelf_) && field.row->key != "label") {
                keys.push_back(field.keys);
            }
        }
    }
    return keys;
}

QString PartEditor::partTitle(Shelf shelf) const {
    const std::string& label = partOf(bench_.top(), shelf).label;
    if (label.empty()) {
        return shelfNoun(shelf);
    }
    const CatalogueEntry* own = library_.contents().find(shelf, label);
    const CatalogueEntry* stock = builtInCatalogue().find(shelf, label);
    const auto isHeld = [&](const CatalogueEntry* entry) {
        return entry != nullptr && bench_.holds(shelf, *entry);
    };
    const bool edited = (own != nullptr || stock != nullptr) && !isHeld(own) && !isHeld(stock);
    return (edited ? tr("%1: %2, edited") : tr("%1: %2"))
        .arg(shelfNoun(shelf), QString::fromStdString(label));
}

void PartEditor::refresh() {
    subject_.refresh();
    for (const auto& [keys, field] : fields_) {
        field->refresh();
        field->setVisible(!hidesRow(bench_.scene(), Bench::topId, keys));
    }
    if (shelf_ != Shelf::Tops) {
        title_->setText(partTitle(shelf_));
        note_->setText(tr("Type a value, with any unit, or drag its label."));
        return;
    }
    QStringList parts;
    for (const Shelf shelf : partShelves) {
        parts << partTitle(shelf) + '\n' + summaryText(shelf, bench_.top());
    }
    title_->setText(tr("The whole top"));
    note_->setText(parts.join("\n\n"));
}

} // namespace polhode::ui
