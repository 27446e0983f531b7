#include "ui/inspector/stadium/stadium_editor.h"

#include "physics/core/quantity.h"
#include "physics/geometry/bowl_surface.h"
#include "physics/scene/lesson.h"
#include "physics/scene/match/stadiums.h"
#include "ui/document/document.h"
#include "ui/inspector/stadium/bowl_plan.h"
#include "ui/inspector/stadium/bowl_section.h"
#include "ui/inspector/subject.h"
#include "ui/kit/entry.h"
#include "ui/kit/presentation.h"
#include "ui/kit/reason_label.h"
#include "ui/kit/shown_text.h"
#include "ui/kit/steady_combo_box.h"

#include <QGridLayout>
#include <QPushButton>

#include <algorithm>

namespace polhode::ui {
namespace {

Unit stadiumWidthUnit() {
    return parseUnit("mm", Dimension::Length);
}

void setStadiumWidth(Body& body, const QString& typed) {
    const double width = parseQuantity(typed.trimmed().toStdString(), stadiumWidthUnit());
    if (width <= 0) {
        throw InputError("width", "must be above 0");
    }
    body.shape = withWidth(std::get<Bowl>(body.shape), width);
}

} // namespace

StadiumEditor::StadiumEditor(Subject& subject, QObject* parent)
    : QObject(parent), subject_(subject), shapePanel_(new QWidget), exitsPanel_(new QWidget),
      presets_(new SteadyComboBox), width_(new Entry([this](const QString& typed) {
          return edit(tr("Change width"), [&](Body& body) { setStadiumWidth(body, typed); });
      })),
      reason_(new ReasonLabel), section_(new BowlSection(subject)), plan_(new BowlPlan(subject)),
      spaceEvenly_(new QPushButton(tr("Space evenly"))) {
    fillShapePanel();
    fillExitsPanel();
}

bool StadiumEditor::suits(const Subject& subject) {
    const Scene& scene = subject.document().scene();
    const Body* body = findById(scene.bodies, subject.id());
    // Its drawings and its presets would give away a size or a material that a lesson hides.
    return subject.ids().size() == 1 && body != nullptr &&
           std::holds_alternative<Bowl>(body->shape) &&
           !isPropertyHidden(scene, body->id, "shape") &&
           !isPropertyHidden(scene, body->id, "material");
}

void StadiumEditor::fillShapePanel() {
    for (const StadiumPreset& preset : stadiumPresets()) {
        presets_->addItem(tableText(preset.name));
        presets_->setItemData(presets_->count() - 1, tableText(preset.description),
                              Qt::ToolTipRole);
    }
    presets_->setObjectName("stadium preset");
    presets_->setAccessibleName(tr("Stadium preset"));
    presets_->setToolTip(plainToolTip(tr("Sets the size, profile, wall, exits and material.")));
    presets_->setPlaceholderText(tr("custom"));
    connect(presets_, &QComboBox::activated, this, [this](int index) {
        const StadiumPreset& preset = stadiumPresets()[static_cast<std::size_t>(index)];
        edit(tr("Change stadium"), [&](Body& body) {
            body.shape = preset.bowl;
            body.material = preset.material;
        });
    });

    width_->setObjectName("stadium width");
    width_->setAccessibleName(tr("Width of the stadium"));
    width_->setToolTip(plainToolTip(tr("From rim to rim. The depth and the wall scale with it.")));
    width_->setAffixes({}, unitText(stadiumWidthUnit()));
    connect(width_, &Entry::settled, this, [this] {
        reason_->hide();
        if (!subject_.isRetired()) {
            refresh();
        }
    });

    auto* grid = new QGridLayout(shapePanel_);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(2);
    grid->setVerticalSpacing(4);
    grid->setColumnMinimumWidth(0, labelColumnWidth);
    grid->setColumnStretch(1, 1);
    grid->addWidget(plainLabel(tr("Preset")), 0, 0);
    grid->addWidget(presets_, 0, 1);
    grid->addWidget(plainLabel(tr("Width")), 1, 0);
    grid->addWidget(width_, 1, 1);
    grid->addWidget(reason_, 2, 0, 1, 2);
    grid->addWidget(section_, 3, 0, 1, 2);
}

void StadiumEditor::fillExitsPanel() {
    spaceEvenly_->setObjectName("space exits");
    spaceEvenly_->setAccessibleName(tr("Space the exits evenly"));
    spaceEvenly_->setToolTip(plainToolTip(tr("Puts equal angles between them. Exit 1 stays.")));
    spaceEvenly_->setFocusPolicy(Qt::TabFocus); // after a click, Space still plays
    connect(spaceEvenly_, &QPushButton::clicked, this, [this] {
        edit(tr("Space exits evenly"),
             [](Body& body) { spaceExitsEvenly(std::get<Bowl>(body.shape)); });
    });

    auto* row = new QHBoxLayout(exitsPanel_);
    row->setContentsMargins({});
    row->addWidget(plan_, 1);
    row->addWidget(spaceEvenly_, 0, Qt::AlignBottom);
}

const Body& StadiumEditor::stadium() const {
    return *findById(subject_.document().scene().bodies, subject_.id());
}

bool StadiumEditor::hasDrawnProfile() const {
    return std::get<Bowl>(stadium().shape).profile == BowlProfile::Drawn;
}

void StadiumEditor::refresh() {
    const Bowl& bowl = std::get<Bowl>(stadium().shape);
    const auto presets = stadiumPresets();
    const auto found = std::ranges::find_if(presets, [&](const StadiumPreset& preset) {
        return preset.bowl == bowl && preset.material == stadium().material;
    });
    presets_->showIndex(found != presets.end() ? static_cast<int>(found - presets.begin()) : -1);
    width_->showValue(numberText(2 * BowlSurface(bowl).radius(), stadiumWidthUnit(), false));
    spaceEvenly_->setEnabled(bowl.exits.size() > 1);
    section_->refresh();
    plan_->refresh();
}

bool StadiumEditor::edit(const QString& label, const std::function<void(Body&)>& change) {
    return reason_->attempt([&] {
        subject_.edit("shape", label,
                      [&](Scene& scene) { change(*findById(scene.bodies, subject_.id())); });
    });
}

} // namespace polhode::ui
