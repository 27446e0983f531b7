#include "ui/inspector/page/page.h"

#include "ui/document/document.h"
#include "ui/inspector/fields/aim_field.h"
#include "ui/inspector/fields/field.h"
#include "ui/inspector/fields/material_presets.h"
#include "ui/inspector/fields/spin_direction_field.h"
#include "ui/inspector/page/about.h"
#include "ui/inspector/page/readouts.h"
#include "ui/inspector/page/remarks.h"
#include "ui/inspector/page/section.h"
#include "ui/inspector/stadium/stadium_editor.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"
#include "ui/things/things.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include <algorithm>
#include <memory>

namespace polhode::ui {
namespace {

bool isAboutExits(const SectionPlan& plan) {
    return plan.group.keys == "shape.exits";
}

} // namespace

Page::Page(Document& document, const std::vector<Id>& ids, Folds& folds)
    : subject_(document, ids), plan_(planFor(document.scene(), ids)), folds_(folds) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeHeader());
    if (StadiumEditor::suits(subject_)) {
        stadium_ = new StadiumEditor(subject_, this);
        addSection(tr("Stadium"), tr("A bowl for tops to battle in."))
            ->addRow(stadium_->shapePanel());
    }
    const bool hasEssentials = !plan_.empty() && plan_.front().title == essentialsTitle;
    if (hasEssentials) {
        addPlanned(plan_.front());
    }
    addReadouts();
    for (const SectionPlan& section : std::span(plan_).subspan(hasEssentials ? 1 : 0)) {
        const bool drawn = stadium_ != nullptr && isAboutExits(section);
        if (drawn && section.index == 0) {
            addExits();
        }
        if (!drawn || section.offer != Offer::Add) {
            addPlanned(section);
        }
    }
    if (id() == Id::World) {
        about_ = new About(subject_);
        addSection(tr("About the scene"), tr("The title and the notes."))->addRow(about_);
    }
    column->addStretch();
    refresh();
}

bool Page::fits(const std::vector<Id>& ids) const {
    const Scene& scene = subject_.document().scene();
    return ids == subject_.ids() &&
           (planned_ == subject_.document().snapshot() || planFor(scene, ids) == plan_);
}

void Page::refresh() {
    planned_ = subject_.document().snapshot();
    subject_.refresh();
    for (Field* field : fields_) {
        field->refresh();
    }
    if (readouts_ != nullptr) {
        readouts_->refresh();
    }
    if (presets_ != nullptr) {
        presets_->refresh();
    }
    if (stadium_ != nullptr) {
        stadium_->refresh();
    }
    if (about_ != nullptr) {
        about_->refresh();
    }
    if (pair_ != nullptr) {
        pair_->refresh();
    }
    vacuum_->refresh();
}

QWidget* Page::makeHeader() {
    auto* header = new QWidget;
    auto* column = new QVBoxLayout(header);
    column->setContentsMargins(10, 6, 10, 6);
    column->setSpacing(4);
    const auto addHint = [column](const QString& text) {
        QLabel* hint = plainLabel(text);
        hint->setWordWrap(true);
        column->addWidget(hint);
    };
    if (id() == Id::World) {
        addHint(tr("The world. Select a thing to edit it instead."));
    } else if (ids().size() > 1) {
        addHint(tr("%1 things. An edit changes them all.").arg(ids().size()));
    } else if (id() == Id::Match) {
        addHint(tr("The match. Every top in the scene plays."));
    } else {
        fields_.push_back(makeField(subject_, "name", *subject_.slot("name").row));
        column->addWidget(fields_.back());
    }
    vacuum_ = new VacuumRemark(subject_);
    column->addWidget(vacuum_);
    return header;
}

Section* Page::addSection(const QString& title, const QString& sentence) {
    auto* section = new Section(title, sentence, folds_);
    layout()->addWidget(section);
    return section;
}

bool Page::hasDefault(const std::string& keys, const Property& row) const {
    for (std::size_t i = 0; i < ids().size(); ++i) {
        if (row.get(subject_.slot(keys, i).owner.object) != row.initial) {
            return false;
        }
    }
    return true;
}

void Page::addPlanned(const SectionPlan& plan) {
    const Property* group = plan.group.row;
    QString title = tableText(plan.title);
    if (group != nullptr && group->kind == Kind::List) {
        title += QString(" %1").arg(plan.index + 1);
    }
    Section* section = addSection(title, group != nullptr ? tableText(group->sentence) : QString());
    // The presets and the remark on the pair would tell a hidden friction.
    const std::optional<Lesson>& lesson = subject_.document().scene().view.lesson;
    const bool showsMaterials = !lesson || (lesson->hidden.empty() && !lesson->locked);
    if (plan.group.keys == "material" && showsMaterials) {
        presets_ = new MaterialPresets(subject_);
        section->addRow(presets_);
    }
    for (const auto& [keys, row, access] : plan.fields) {
        if (keys == "shape.depth" && stadium_ != nullptr && stadium_->hasDrawnProfile()) {
            continue; // files may hold it, but the points set the depth
        }
        fields_.push_back(
            (access == Access::Hidden ? makeHiddenField : makeField)(subject_, keys, *row));
        fields_.back()->setEnabled(access != Access::ReadOnly);
        if (row->isRare && hasDefault(keys, *row)) {
            section->addRareRow(fields_.back());
        } else {
            section->addRow(fields_.back());
        }
        if (access != Access::Editable) {
            continue;
        }
        if (row->key == "velocity" && row->isState) {
            fields_.push_back(new AimField(subject_, keys, *row));
            section->addRow(fields_.back());
        } else if (keys == "spin") {
            fields_.push_back(new SpinDirectionField(subject_, keys, *row));
            section->addRow(fields_.back());
        }
    }
    if (plan.title == essentialsTitle && showsMaterials) {
        pair_ = new PairRemark(subject_);
        section->addRow(pair_);
    }
    addOffer(*section, plan, title);
}

/// The plan drawing heads the list of exits, and takes over the offer of another.
void Page::addExits() {
    Section* section = addSection(tr("Exits"), tr("Gaps in the wall."));
    section->addRow(stadium_->exitsPanel());
    const auto another = std::ranges::find_if(plan_, [](const SectionPlan& plan) {
        return isAboutExits(plan) && plan.offer == Offer::Add;
    });
    addOffer(*section, *another, tr("Exit"));
}

void Page::addOffer(Section& section, const SectionPlan& plan, const QString& title) {
    if (plan.offer != Offer::Nothing) {
        const bool adds = plan.offer == Offer::Add;
        const QString label = (adds ? tr("Add %1") : tr("Remove %1")).arg(title.toLower());
        section
            .addButton(adds ? tr("Add") : tr("Remove"),
                       [this, &plan, label] { resizeGroup(plan, label); })
            ->setObjectName((adds ? "add " : "remove ") + QString::fromStdString(plan.group.keys));
    }
}

void Page::addReadouts() {
    auto readouts = std::make_unique<Readouts>(subject_);
    if (!readouts->isEmpty()) {
        readouts_ = readouts.release();
        addSection(tr("Measured"), tr("What the run measures at this instant."))->addRow(readouts_);
    }
}

void Page::resizeGroup(const SectionPlan& plan, const QString& label) {
    subject_.document().attempt(tr("This change cannot be made."), [&] {
        subject_.edit(plan.group.keys, label, [&](Scene& scene) {
            const Property& row = *plan.group.row;
            const Node owner = findSlot(nodeOf(scene, id()), plan.group.keys).owner;
            if (plan.offer == Offer::Add) {
                addStarter(scene, id(), owner, row);
            } else {
                removePart(owner, row, plan.index);
            }
        });
    });
}

} // namespace polhode::ui
