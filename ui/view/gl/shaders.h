#pragma once

#include "physics/core/math.h"
#include "ui/view/gl/objects.h"

#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

#include <map>
#include <memory>
#include <string>

namespace polhode::ui {

/// The programs of resources/shaders, each compiled when it is first used.
class Shaders {
public:
    explicit Shaders(Gl& gl);

    /// Binds `vertex`.vert with `fragment`.frag. `defines` is a list of names with spaces between.
    /// Throws `std::runtime_error` with the driver's message.
    QOpenGLShaderProgram& use(const std::string& vertex, const std::string& fragment,
                              const std::string& defines = {});
    /// Runs the bound program on four corners, which its vertex shader places by their numbers.
    void drawQuad();

private:
    Gl& gl_;
    QOpenGLVertexArrayObject noAttributes_; ///< a core profile draws nothing with none bound
    std::map<std::string, std::unique_ptr<QOpenGLShaderProgram>> programs_;
};

QVector3D toGl(const Vec3& vector);
QMatrix4x4 toGlMatrix(const Eigen::Matrix4d& matrix);

/// Reads consecutive attributes, each of so many floats, from the bound array buffer.
void describeAttributes(Gl& gl, GLuint firstLocation, std::initializer_list<int> sizes,
                        GLuint divisor = 0);

} // namespace polhode::ui
