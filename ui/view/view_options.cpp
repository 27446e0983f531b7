#include "ui/view/view_options.h"

#include "ui/document/document.h"
#include "ui/document/experiment/experiment.h"
#include "ui/kit/actions.h"

#include <QAction>
#include <QActionGroup>

namespace polhode::ui {
namespace {

void saveViewsWith(Document& document, QObject& owner, const QList<QAction*>& actions) {
    const auto keyOf = [](const QAction* action) {
        return action->objectName().section('-', 1).replace('-', '_').toStdString();
    };
    const auto states = [=] {
        Json json;
        for (const QAction* action : actions) {
            json[keyOf(action)] = action->isChecked();
        }
        return json;
    };
    const auto apply = [=](const Json& json) {
        for (QAction* action : actions) {
            // Of a group, only the one that is chosen.
            const bool wanted = json.value(keyOf(action), action->isChecked());
            if (wanted != action->isChecked() && (wanted || action->actionGroup() == nullptr)) {
                action->trigger();
            }
        }
    };
    const Json usual = states();
    QObject::connect(&document, &Document::loaded, &owner, [=] { apply(usual); });
    document.experiment().addPart(
        owner, "overlays", [=](const QString&) { return states() == usual ? Json() : states(); },
        apply);
}

} // namespace

ViewOptions::ViewOptions(Document& document, Composer& composer, QObject& owner)
    : composer_(composer), owner_(owner), bodyViews_(new QActionGroup(&owner)) {
    addOverlay("view-grid", tr("&Grid"), tr("Show the grid and its scale"), &Overlays::grid);
    addOverlay("view-shadows", tr("S&hadows"), tr("Show shadows"), &Overlays::shadows);
    addOverlay("view-trails", tr("Tra&ils"), tr("Show the paths of the bodies that have a trail"),
               &Overlays::trails);
    addOverlay("view-axes", tr("&Axes"),
               tr("Show the directions of x, y and z. Click one to look along it"),
               &Overlays::axes);
    addOverlay("view-velocity", tr("&Velocity"),
               tr("Show an arrow for the velocity of each selected body"), &Overlays::velocity);
    addOverlay("view-acceleration", tr("Acceleration"),
               tr("Show an arrow for the acceleration of each selected body"),
               &Overlays::acceleration);
    addOverlay("view-forces", tr("&Forces"),
               tr("Show every force on each selected body, to one scale"), &Overlays::forces);
    addOverlay("view-net-force", tr("Net force"),
               tr("Show the sum of the forces on each selected body"), &Overlays::netForce);
    addOverlay("view-components", tr("Components"),
               tr("Resolve each arrow along the axes of a numbered grid, or else of the world"),
               &Overlays::components);
    addOverlay("view-angular-momentum", tr("Angular &momentum"),
               tr("Show the angular momentum of each selected body"), &Overlays::angularMomentum);
    addOverlay("view-center-of-mass", tr("C&entre of mass"),
               tr("Mark the centre of mass of each selected body"), &Overlays::centerOfMass);
    addOverlay("view-contacts", tr("Co&ntacts"),
               tr("Mark where bodies touch, and tint those that do"), &Overlays::contacts);
    addOverlay("view-polhode", tr("Po&lhode"),
               tr("Show the spin axis, and the path that it takes on the body when no torque acts"),
               &Overlays::polhode);
    addOverlay("view-strain", tr("St&rain"),
               tr("Draw every soft body as its springs: blue if squeezed, and red if stretched"),
               &Overlays::strain);

    addBodyView("view-solid", tr("S&olid"), tr("Draw bodies as they look"), BodyView::Solid);
    addBodyView("view-wireframe", tr("&Wireframe"), tr("Draw only the edges of bodies"),
                BodyView::Wireframe);
    addBodyView("view-colliders", tr("&Colliders"),
                tr("Draw what touches, hidden or not, and nothing else"), BodyView::Colliders);

    saveViewsWith(document, owner, overlayActions() + bodyViewActions());
}

QList<QAction*> ViewOptions::bodyViewActions() const {
    return bodyViews_->actions();
}

void ViewOptions::addOverlay(const char* name, const QString& text, const QString& tip,
                             bool Overlays::* shown) {
    QAction* action = makeAction(&owner_, {.name = name, .text = text, .tip = tip});
    action->setCheckable(true);
    action->setChecked(composer_.overlays.*shown);
    connect(action, &QAction::toggled, this, [this, shown](bool checked) {
        composer_.overlays.*shown = checked;
        Q_EMIT changed();
    });
    overlays_.append(action);
}

void ViewOptions::addBodyView(const char* name, const QString& text, const QString& tip,
                              BodyView bodyView) {
    QAction* action = makeAction(bodyViews_, {.name = name, .text = text, .tip = tip});
    action->setCheckable(true);
    action->setChecked(composer_.bodyView == bodyView);
    connect(action, &QAction::triggered, this, [this, bodyView] {
        composer_.bodyView = bodyView;
        Q_EMIT changed();
    });
}

} // namespace polhode::ui
