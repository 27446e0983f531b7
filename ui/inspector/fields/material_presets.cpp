#include "ui/inspector/fields/material_presets.h"

#include "ui/document/document.h"
#include "ui/inspector/subject.h"
#include "ui/kit/presentation.h"
#include "ui/kit/reason_label.h"
#include "ui/kit/shown_text.h"
#include "ui/kit/steady_combo_box.h"

#include <QGridLayout>

#include <algorithm>
#include <optional>
#include <vector>

namespace polhode::ui {
namespace {

struct MaterialPreset {
    QString name;
    Material material;
    std::optional<double> density; ///< kg/m^3
};

/// Null for a thing that has none.
template <class SceneType>
auto* materialOf(SceneType& scene, Id id) {
    std::conditional_t<std::is_const_v<SceneType>, const Material, Material>* material = nullptr;
    visitThing(scene, id, [&](auto& thing) {
        if constexpr (requires { thing.material; }) {
            material = &thing.material;
        }
    });
    return material;
}

/// Typical of each on itself, dry: sliding friction, static friction and restitution.
const std::vector<MaterialPreset>& materialPresets() {
    static const std::vector<MaterialPreset> presets{
        {MaterialPresets::tr("standard"), {}, Rigidbody().density},
        {MaterialPresets::tr("wood"), {0.3, 0.5, 0.5}, 700},
        {MaterialPresets::tr("steel"), {0.57, 0.74, 0.8}, 7850},
        {MaterialPresets::tr("rubber"), {0.8, 1, 0.85}, 1100},
        {MaterialPresets::tr("plastic"), {0.3, 0.35, 0.6}, 1050},
        {MaterialPresets::tr("glass"), {0.4, 0.94, 0.93}, 2500},
        {MaterialPresets::tr("stone"), {0.6, 0.7, 0.4}, 2700},
        {MaterialPresets::tr("ice"), {0.03, 0.1, 0.3}, 917},
        {MaterialPresets::tr("clay"), {0.9, 1, 0}, 1700},
        {MaterialPresets::tr("ideal: no friction, no loss"), {0, {}, 1}, {}},
    };
    return presets;
}

} // namespace

MaterialPresets::MaterialPresets(Subject& subject)
    : subject_(subject), box_(new SteadyComboBox), reason_(new ReasonLabel) {
    for (const MaterialPreset& preset : materialPresets()) {
        box_->addItem(preset.name);
    }
    box_->setObjectName("material preset");
    box_->setAccessibleName(tr("Material preset"));
    box_->setToolTip(plainToolTip(
        tr("Fills in typical values, the density too. A mass that you have typed stays.")));
    connect(box_, &QComboBox::activated, this, &MaterialPresets::choose);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    grid->setColumnMinimumWidth(0, labelColumnWidth);
    grid->setColumnStretch(1, 1);
    grid->addWidget(plainLabel(tr("Preset")), 0, 0);
    grid->addWidget(box_, 0, 1);
    grid->addWidget(reason_, 1, 0, 1, 2);
}

void MaterialPresets::refresh() {
    const Scene& scene = subject_.document().scene();
    const Material& first = *materialOf(scene, subject_.id());
    const bool same =
        std::ranges::all_of(subject_.ids(), [&](Id id) { return *materialOf(scene, id) == first; });
    const auto& presets = materialPresets();
    const auto found = std::ranges::find(presets, first, &MaterialPreset::material);
    box_->setPlaceholderText(same ? tr("custom") : mixedText());
    box_->showIndex(same && found != presets.end() ? static_cast<int>(found - presets.begin())
                                                   : -1);
}

void MaterialPresets::choose(int index) {
    const MaterialPreset& preset = materialPresets().at(static_cast<std::size_t>(index));
    reason_->attempt([&] {
        subject_.edit("material", tr("Change material"), [&](Scene& scene) {
            *materialOf(scene, subject_.id()) = preset.material;
            Body* body = findById(scene.bodies, subject_.id());
            if (body != nullptr && body->rigidbody && !body->rigidbody->mass && preset.density) {
                body->rigidbody->density = *preset.density;
            }
        });
    });
}

} // namespace polhode::ui
