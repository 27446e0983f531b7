#include "ui/workshop/shelf_panel.h"

#include "physics/core/error.h"
#include "ui/kit/reason_label.h"
#include "ui/kit/typing.h"
#include "ui/workshop/bench.h"
#include "ui/workshop/library.h"
#include "ui/workshop/name_dialog.h"
#include "ui/workshop/shelf_list.h"
#include "ui/workshop/wording.h"
#include "ui/workshop/workshop_button.h"

#include <QBoxLayout>
#include <QMessageBox>
#include <QPushButton>

namespace polhode::ui {

ShelfPanel::ShelfPanel(Bench& bench, Library& library, Shelf shelf)
    : bench_(bench), library_(library), shelf_(shelf), list_(new ShelfList(bench, library, shelf)),
      reason_(new ReasonLabel) {
    const QString key = QString::fromStdString(std::string(keyOf(shelf)));
    QPushButton* save = makeWorkshopButton("save:" + key, tr("&Save to Library…"),
                                           tr("Keep this one, as it is now, for any scene"));
    QPushButton* rename = makeWorkshopButton(
        "rename:" + key, tr("&Rename…"), tr("Change the name or description of one of your own"));
    QPushButton* remove = makeWorkshopButton("delete:" + key, tr("&Delete…"),
                                             tr("Remove one of your own from your library"));
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(save, 1);
    buttons->addWidget(rename);
    buttons->addWidget(remove);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 6);
    column->addWidget(list_, 1);
    column->addWidget(reason_);
    column->addLayout(buttons);

    const auto enable = [=, this] {
        save->setEnabled(library_.fault().isEmpty());
        rename->setEnabled(list_->selectedOwn() != nullptr);
        remove->setEnabled(list_->selectedOwn() != nullptr);
    };
    enable();
    connect(list_, &ShelfList::marked, this, enable);
    connect(&library, &Library::changed, this, enable);
    connect(list_, &ShelfList::chosen, this, [this](const CatalogueEntry& entry) {
        reason_->hide();
        bench_.take(shelf_, entry, renames_);
    });
    connect(save, &QPushButton::clicked, this, &ShelfPanel::askToSave);
    connect(rename, &QPushButton::clicked, this, &ShelfPanel::askToRename);
    connect(remove, &QPushButton::clicked, this, &ShelfPanel::askToDelete);
}

void ShelfPanel::askToSave() {
    commitTyping();
    const Top top = bench_.top();
    NameDialog::Answer suggestion{shelf_ == Shelf::Tops ? top.name : partOf(top, shelf_).label};
    if (const CatalogueEntry* own = library_.contents().find(shelf_, suggestion.name)) {
        suggestion.description = own->description;
    } else if (builtInCatalogue().find(shelf_, suggestion.name) != nullptr) {
        suggestion.name = tr("My %1").arg(QString::fromStdString(suggestion.name)).toStdString();
    }
    const auto isTaken = [this](const std::string& name) {
        return library_.contents().find(shelf_, name) != nullptr;
    };
    const auto save = [this, top](const NameDialog::Answer& answer) {
        library_.change([&](Catalogue& contents) {
            if (!answer.replaces && contents.find(shelf_, answer.name) != nullptr) {
                throw InputError("", tr("Another window has just used this name.").toStdString());
            }
            contents.put(shelf_, answer.name, answer.description, top);
        });
        list_->selectOwn(answer.name);
    };
    const QString title = tr("Save %1 to Library").arg(shelfNoun(shelf_));
    (new NameDialog({title, suggestion, isTaken, save}, this))->open();
}

void ShelfPanel::askToRename() {
    const CatalogueEntry& entry = *list_->selectedOwn();
    const auto save = [this, from = entry.name](const NameDialog::Answer& answer) {
        library_.change([&](Catalogue& contents) {
            contents.rename(shelf_, from, answer.name);
            contents.put(shelf_, answer.name, answer.description,
                         contents.find(shelf_, answer.name)->top);
        });
        list_->selectOwn(answer.name);
    };
    const QString title = tr("Rename %1").arg(shelfNoun(shelf_));
    (new NameDialog({title, {entry.name, entry.description}, {}, save}, this))->open();
}

void ShelfPanel::askToDelete() {
    const std::string name = list_->selectedOwn()->name;
    auto* box = new QMessageBox(QMessageBox::Question, tr("Delete %1").arg(shelfNoun(shelf_)),
                                tr("Delete “%1” from your library? Tops and scenes that use it "
                                   "keep their own copy.")
                                    .arg(QString::fromStdString(name)),
                                QMessageBox::Cancel, this);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    const QPushButton* confirm = box->addButton(tr("Delete"), QMessageBox::DestructiveRole);
    box->setDefaultButton(QMessageBox::Cancel);
    connect(confirm, &QPushButton::clicked, this, [this, name] {
        reason_->attempt(
            [&] { library_.change([&](Catalogue& contents) { contents.remove(shelf_, name); }); });
    });
    box->open();
}

} // namespace polhode::ui
