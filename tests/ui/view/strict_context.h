#pragma once

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLDebugLogger>
#include <QStringList>

namespace polhode::ui {

/// A current OpenGL 3.3 core context that collects the driver's errors. It also checks each draw
/// and each blit against rules of the specification that Mesa does not enforce. One may exist at a
/// time.
class StrictContext {
public:
    StrictContext();
    StrictContext(const StrictContext&) = delete;
    StrictContext& operator=(const StrictContext&) = delete;
    ~StrictContext();

    /// Those since the last call, each once and on a line of its own.
    QString takeFaults();

    int draws = 0;
    int resolves = 0;
    QStringList faults;

private:
    QOffscreenSurface surface_;
    QOpenGLContext context_;
    QOpenGLDebugLogger logger_;
};

} // namespace polhode::ui
