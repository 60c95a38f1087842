from locust import User, task


class Idle(User):
    @task
    def rest(self):
        pass
