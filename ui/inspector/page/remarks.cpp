#include "ui/inspector/page/remarks.h"

#include "physics/dynamics/model/model.h"
#include "physics/scene/edit/supports.h"
#include "ui/document/document.h"
#include "ui/inspector/subject.h"
#include "ui/kit/presentation.h"

namespace polhode::ui {

namespace {

const Body* partnerOf(const Scene& scene, const Body& body) {
    if (const auto support = supportOf(scene, body)) {
        return &scene.bodies[support->body];
    }
    const auto ground = std::ranges::find_if(scene.bodies, [](const Body& each) {
        return each.collides && std::holds_alternative<Plane>(each.physicalShape());
    });
    return ground != scene.bodies.end() ? &*ground : nullptr;
}

} // namespace

PairRemark::PairRemark(const Subject& subject) : subject_(subject) {
    setObjectName("pair remark");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setToolTip(tr("Each is mixed from the two materials, by the world's rule"));
}

void PairRemark::refresh() {
    tint(*this, mutedColor(*this));
    if (std::exchange(shown_, subject_.document().snapshot()) == subject_.document().snapshot()) {
        return;
    }
    const Body* body =
        subject_.ids().size() == 1 ? findById(shown_->bodies, subject_.id()) : nullptr;
    const Body* partner =
        body != nullptr && body->rigidbody && body->collides ? partnerOf(*shown_, *body) : nullptr;
    setVisible(partner != nullptr);
    if (partner != nullptr) {
        const Material pair = mix(body->material, partner->material, shown_->world);
        setText(tr("With %1: friction %2, bounce %3")
                    .arg(QString::fromStdString(partner->name), numberText(pair.friction, {}, true),
                         numberText(pair.restitution, {}, true)));
    }
}

VacuumRemark::VacuumRemark(const Subject& subject)
    : QLabel(tr("It spins in a vacuum. <a href=\"air\">Add air</a>")), subject_(subject) {
    setObjectName("vacuum remark");
    setToolTip(tr("A real top loses much of its spin to the air"));
    setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    connect(this, &QLabel::linkActivated, this, [this] {
        subject_.document().edit(tr("Add air"),
                                 [](Scene& scene) { scene.world.airDensity = roomAirDensity; });
    });
}

void VacuumRemark::refresh() {
    const Scene& scene = subject_.document().scene();
    setVisible(scene.world.airDensity == 0 && findById(scene.tops, subject_.id()) != nullptr);
}

} // namespace polhode::ui
