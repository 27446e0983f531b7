#pragma once

#include "physics/run/simulation/command.h"
#include "physics/scene/frame/frame.h"
#include "ui/tools/transform/support_probe.h"

#include <QString>

#include <map>
#include <memory>
#include <vector>

namespace polhode::ui {

class Document;
struct SpanEnd;

/// One gesture's change to the selection. Each step is measured from how things stood when it
/// began, and goes to the scene or the run, whichever it belongs to. A playing run waits for the
/// gesture to end. Steps throw `InputError`, and then the last good one stands.
class Manipulation {
public:
    Manipulation(Document& document, QString label);

    /// As the gesture found it.
    const Frame& frame() const { return *frame_; }
    const Scene& scene() const { return *scene_; }
    const SupportProbe& probe() const { return probe_; }

    void move(const Vec3& shift);
    /// What rests on something goes on doing so, here and in `resize`.
    void turn(const Quat& turn, const Vec3& pivot);
    /// The factors are along a thing's own axes. Several things spread out from the pivot too.
    void resize(const Vec3& factors, const Vec3& pivot);
    void setVelocity(const Vec3& velocity);
    /// Of the one selected joint or fluid, as `pointsOfThing` numbers them.
    void movePoint(std::size_t index, const Vec3& point);
    /// Of the one selected instrument, as `pointsOfInstrument` numbers them.
    void fixPoint(std::size_t index, const SpanEnd& place);

    void finish();
    void cancel();

private:
    using Motions = std::vector<SetMotion>;

    /// The run was started or reset in the middle of the gesture.
    bool isOvertaken() const;
    /// Moves `motions` up or down until they rest on the probe's supports, and gives how far.
    static double settle(Motions& motions, const SupportProbe& probe, Frame frame);
    Motions resized(const Frame& frame, const Scene& shaped, const Vec3& factors,
                    const Vec3& pivot) const;
    void carry(const Motions& motions, const Pose& change);
    void putInScene(Scene& scene, const Motions& motions, bool refit) const;
    void commit(Scene scene, const Motions& motions);
    /// Those of `motions` that belong to the run.
    void sendToRun(const Motions& motions);

    Document& document_;
    QString label_;
    std::shared_ptr<const Scene> scene_;
    std::shared_ptr<const Frame> frame_;
    std::vector<Id> ids_;
    std::vector<BodySample> held_;
    std::map<Id, Quat> softAxes_; ///< as last sent: a run takes only changes of a soft body's axes
    SupportProbe probe_;
    bool atStart_;
    bool wasPlaying_;
};

} // namespace polhode::ui
