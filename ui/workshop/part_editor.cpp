#include "ui/workshop/part_editor.h"

#include "ui/kit/presentation.h"
#include "ui/things/things.h"
#include "ui/workshop/bench.h"
#include "ui/workshop/library.h"
#include "ui/workshop/part_form.h"
#include "ui/workshop/shape_buttons.h"
#include "ui/workshop/wording.h"
#include "ui/workshop/workshop_button.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace polhode::ui {

PartEditor::PartEditor(Bench& bench, const Library& library, Shelf shelf)
    : bench_(bench), library_(library), shelf_(shelf), title_(plainLabel()), note_(plainLabel()),
      formHolder_(new QVBoxLayout) {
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
    column->addLayout(formHolder_);
    if (shelf == Shelf::Layers || shelf == Shelf::Discs) {
        shapeButtons_ = new ShapeButtons(bench, shelf);
        column->insertWidget(column->indexOf(formHolder_), shapeButtons_);
        column->addWidget(makeWeightButton(), 0, Qt::AlignLeft);
    }
    column->addSpacing(8);
    column->addWidget(note_);
    column->addStretch();
    setWidget(page);

    connect(&bench, &Document::sceneChanged, this, &PartEditor::refresh);
    connect(&library, &Library::changed, this, &PartEditor::refresh);
    refresh();
}

QWidget* PartEditor::makeWeightButton() {
    const std::string key(keyOf(shelf_));
    QPushButton* button =
        makeWorkshopButton(QString::fromStdString("add-weight:" + key), tr("Add a Weight"),
                           tr("Set a small mass into this part, at a place of your choice"));
    connect(button, &QPushButton::clicked, this, [this, key] {
        bench_.edit(tr("Add a weight"), [&](Scene& scene) {
            const Slot list = findSlot(nodeOf(scene, Bench::topId), key + ".weights");
            addStarter(scene, Bench::topId, list.owner, *list.row);
        });
    });
    return button;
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
    if (form_ == nullptr || !form_->fits()) {
        if (form_ != nullptr) {
            form_->retire();
        }
        form_ = new PartForm(bench_, shelf_);
        formHolder_->addWidget(form_);
    }
    form_->refresh();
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
