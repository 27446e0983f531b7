#pragma once

#include "tests/support/runs.h"
#include "tests/ui/shell/user.h"

#include <memory>
#include <vector>

namespace polhode::ui {

/// A base for tests that start from a new scene, and count gestures. A click, a drag, a key or a
/// typed value is one, and so is scrolling to something that is out of sight. A function that
/// returns false could not find or reach its target.
class CountedUser {
protected:
    bool start();

    const Scene& scene() const { return user->document.scene(); }
    Run& run() const { return user->document.run(); }
    Vec3 placeOf(std::size_t body) const { return scene().bodies.at(body).pose.position; }
    /// A hundred pixels at the middle of the view (m).
    double hand() const;

    void key(Qt::Key which, Qt::KeyboardModifiers modifiers = {});
    bool newPlanarScene();
    bool click(const Vec3& point);
    bool drag(const Vec3& from, const Vec3& to, Qt::KeyboardModifiers modifiers = {});
    bool draw(const std::vector<Vec3>& curve, Qt::KeyboardModifiers modifiers = {});
    bool enter(const QString& keys, const QString& text);
    /// Types as a user does, into whatever has the keyboard after each key.
    bool typeFormula(const QString& keys, const QString& text);
    /// Of the inspector.
    bool press(const QString& button);
    bool chooseFromPalette(const QString& group, const QString& tool);
    /// Ctrl+K and the words.
    bool command(const QString& words);
    /// Plays to at least this time, and goes on.
    bool playTo(double time);
    /// Likewise, and then pauses.
    bool pauseAfter(double time);
    /// The number that the inspector shows for a live value, once the run is paused.
    double readOff(const QString& quantity);

    /// Waits for a part of the inspector, and pages to it if it is out of sight.
    QWidget* reach(const QString& name);

    std::unique_ptr<test::User> user;
    int gestures = 0;
};

} // namespace polhode::ui
