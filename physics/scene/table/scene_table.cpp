#include "physics/scene/table/row.h"

namespace polhode::table {
namespace {

const Table& worldTable() {
    using enum Dimension;
    const std::initializer_list<std::string_view> mixes{"average", "product", "min", "max"};
    static const Table table = tableOf<World>({
        field<&World::gravity>("gravity", "Gravity", "The acceleration of free fall; z is up.")
            .measures(Acceleration),
        field<&World::airDensity>("air_density", "Air density",
                                  "0 is a vacuum, and 1.2 is the air of a room.")
            .measures(Density, notNegative),
        field<&World::wind>("wind", "Wind", "The velocity of the air.").measures(Speed),
        field<&World::planar>("planar", "Planar (2D)", "Keeps all motion in the x-z plane."),
        choice<&World::frictionMix>("friction_mix", "Friction mix", mixes,
                                    "How the friction of two materials combines."),
        choice<&World::restitutionMix>("restitution_mix", "Restitution mix", mixes,
                                       "How the restitution of two materials combines."),
        choice<&World::accuracy>(
            "accuracy", "Accuracy", {"standard", "fine", "fast"},
            "Fine takes smaller steps, to check a result; fast is for big piles."),
        field<&World::seed>("seed", "Seed", "Fixes everything that is random."),
    });
    return table;
}

void checkForce(const Force& force) {
    require(force.body != Id::World, "body", "must name a body or a top");
    require(force.until >= force.from, "until", "cannot be before from");
}

const Table& forceTable() {
    static const Table table = tableOf<Force>(
        {
            nameRow<Force>(),
            field<&Force::body>("body", "Body", "What it acts on.").required(),
            field<&Force::force>("force", "Force", "In the chosen frame.")
                .measures(Dimension::Force),
            field<&Force::point>(
                "point", "Point",
                "Where it acts, in the body's frame; the centre of mass unless it is given.")
                .measures(Dimension::Length),
            field<&Force::torque>("torque", "Torque", "In the chosen frame.")
                .measures(Dimension::Torque),
            choice<&Force::frame>("frame", "Frame", {"world", "body"},
                                  "Whether the force and the torque turn with the body."),
            field<&Force::from>("from", "From", "When it starts.").measures(Dimension::Time),
            field<&Force::until>("until", "Until", "When it ends; never, unless it is given.")
                .measures(Dimension::Time),
        },
        checkForce);
    return table;
}

const Table& cameraTable() {
    using enum Dimension;
    static const Table table = tableOf<CameraSettings>({
        field<&CameraSettings::target>("target", "Target", "The point that it looks at.")
            .measures(Length),
        field<&CameraSettings::distance>("distance", "Distance", "From the target to the eye.")
            .measures(Length, positive),
        field<&CameraSettings::azimuth>("azimuth", "Azimuth", "Of the eye, seen from the target.")
            .measures(Angle),
        field<&CameraSettings::elevation>("elevation", "Elevation", "Of the eye above the level.")
            .measures(Angle),
        field<&CameraSettings::orthographic>("orthographic", "Orthographic",
                                             "Draws with no perspective."),
    });
    return table;
}

const Table& chartTable() {
    static const Table table = tableOf<ChartSettings>({
        field<&ChartSettings::title>("title", "Title", "Shown above the chart."),
        field<&ChartSettings::channels>("channels", "Channels", "One curve for each.")
            .atMost(mostChannelsInChart),
        field<&ChartSettings::against>("against", "Against",
                                       "One channel that takes the place of time.")
            .atMost(1),
        field<&ChartSettings::logarithmic>("logarithmic", "Logarithmic",
                                           "Whether the axis of values is."),
        field<&ChartSettings::stacked>("stacked", "Stacked",
                                       "Whether each curve lies on those before it."),
    });
    return table;
}

const Table& viewTable() {
    static const Table table = tableOf<ViewSettings>({
        nested<&ViewSettings::camera>("camera", "Camera", cameraTable, "Where the view starts."),
        nested<&ViewSettings::charts>("charts", "Chart", chartTable,
                                      "Spin, velocity and energy unless they are given.")
            .atMost(mostCharts),
    });
    return table;
}

void checkWholeScene(const Scene& scene) {
    checkSoftNodeTotal(scene);
    checkMatch(scene);
}

Table rootTable() {
    return tableOf<Scene>(
        {
            field<&Scene::title>("title", "Title", "What the scene is called."),
            field<&Scene::notes>("notes", "Notes", "Plain text: what to try, and what to expect."),
            nested<&Scene::world>("world", "World", worldTable,
                                  "Gravity, air and the solver's settings."),
            nested<&Scene::bodies>("bodies", "Body", bodyTable, "Scenery and rigid bodies."),
            nested<&Scene::tops>("tops", "Top", topTable, "Spinning tops of three parts."),
            nested<&Scene::softBodies>("soft_bodies", "Soft body", softBodyTable,
                                       "Cloth, rings and lattices.")
                .atMost(mostSoftBodies),
            nested<&Scene::joints>("joints", "Joint", jointTable, "What holds things together."),
            nested<&Scene::forces>("forces", "Force", forceTable,
                                   "Pushes and twists, each for a span of time."),
            nested<&Scene::match>("match", "Match", matchTable,
                                  "The rules by which the tops play."),
            nested<&Scene::view>("view", "View", viewTable, "The camera and the charts."),
        },
        checkWholeScene);
}

} // namespace
} // namespace polhode::table

const polhode::Table& polhode::sceneTable() {
    static const Table root = table::rootTable();
    return root;
}
